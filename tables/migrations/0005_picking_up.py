from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_table_screens"),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="is_doubtful",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="played_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="uncounted",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="picked_up",
            field=models.JSONField(null=True),
        ),
    ]
