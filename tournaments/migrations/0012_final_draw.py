from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_chosen_figures"),
    ]

    operations = [
        migrations.AddField(
            model_name="final",
            name="draw",
            field=models.JSONField(null=True),
        ),
    ]
