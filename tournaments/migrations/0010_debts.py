from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_house_rules"),
    ]

    operations = [
        # The nights that are already stored carry nothing over until the host asks.
        migrations.AddField(
            model_name="tournament",
            name="carries",
            field=models.CharField(
                choices=[
                    ("nothing", "Nothing carries over to later nights"),
                    ("debts", "Debts carry over to later nights"),
                    ("everything", "All that is not ticked off carries over to later nights"),
                ],
                default="nothing",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="carries",
            field=models.CharField(
                choices=[
                    ("nothing", "Nothing carries over to later nights"),
                    ("debts", "Debts carry over to later nights"),
                    ("everything", "All that is not ticked off carries over to later nights"),
                ],
                default="debts",
                max_length=16,
            ),
        ),
    ]
