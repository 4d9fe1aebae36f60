import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_guests"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="bonus_chips",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="own_stack",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Bonus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chips", models.PositiveBigIntegerField()),
                ("reason", models.CharField(blank=True, max_length=100)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bonuses",
                        to="players.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
