from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_debts"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="expression",
            field=models.CharField(blank=True, max_length=400),
        ),
        migrations.AddField(
            model_name="league",
            name="least_nights",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="league",
            name="formula",
            field=models.CharField(
                choices=[
                    ("linear", "One for each player you outlast, and one for you"),
                    ("dr_neau", "Dr. Neau: by field and finish, less for rebuys"),
                    ("pokerstars", "PokerStars: the top 15%, by field and buy-in"),
                    ("table", "A table of my own"),
                    ("own", "A formula of my own"),
                ],
                default="linear",
                max_length=16,
            ),
        ),
    ]
