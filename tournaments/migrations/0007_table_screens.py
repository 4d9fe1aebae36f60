from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_house"),
    ]

    operations = [
        migrations.AddField(
            model_name="house",
            name="tables_only_watch",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="television",
            name="table",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="tables_only_watch",
            field=models.BooleanField(default=False),
        ),
    ]
