from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_planned_nights"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="early_bonus",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="early_until",
            field=models.CharField(blank=True, max_length=5),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fees_to_charity",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season_amount",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="season_cut",
            field=models.FloatField(default=0),
        ),
    ]
