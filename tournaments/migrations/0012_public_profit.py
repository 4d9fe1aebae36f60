from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_points_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="shows_profit",
            field=models.BooleanField(default=False),
        ),
    ]
