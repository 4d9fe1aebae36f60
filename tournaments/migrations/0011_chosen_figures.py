from django.apps.registry import Apps
from django.db import migrations, models

LOCALES = [
    ("en", "1,234.50 · 31 Dec · the local clock"),
    ("en_GB", "1,234.50 · 31 Dec · 19:30 (UK)"),
    ("en_US", "1,234.50 · Dec 31 · 7:30 pm (US)"),
    ("es_MX", "1,234.50 · 31 Dec · 7:30 pm (Mexico)"),
    ("de", "1.234,50 · 31 Dec · 19:30 (Germany)"),
    ("es", "1.234,50 · 31 Dec · 19:30 (Spain)"),
    ("pt_BR", "1.234,50 · 31 Dec · 19:30 (Brazil)"),
    ("fr", "1 234,50 · 31 Dec · 19:30 (France)"),
    ("de_CH", "1’234.50 · 31 Dec · 19:30 (Switzerland)"),
]


def keep_the_figures(apps: Apps, schema_editor: object) -> None:
    for name in ("House", "Tournament"):
        rows = apps.get_model("tournaments", name).objects
        rows.exclude(locale="en").update(locale_is_chosen=True)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_level_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="house",
            name="locale_is_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="locale_is_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="house",
            name="locale",
            field=models.CharField(choices=LOCALES, default="en", max_length=16),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="locale",
            field=models.CharField(choices=LOCALES, default="en", max_length=16),
        ),
        migrations.RunPython(keep_the_figures, migrations.RunPython.noop),
    ]
