from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_merged_details"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_uncounted",
            field=models.BooleanField(default=False),
        ),
    ]
