from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_table_screens"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="guests_may_reply",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_time",
            field=models.TimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="venue",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
