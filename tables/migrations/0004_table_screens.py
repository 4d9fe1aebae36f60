from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_remove_call_ruling"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="follows_hands",
            field=models.BooleanField(null=True),
        ),
    ]
