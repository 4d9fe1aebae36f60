from typing import Any

from django.db import migrations, models


def copy_the_words(apps: Any, schema_editor: object) -> None:
    rule = apps.get_model("tournaments", "Rule").objects.filter(pk=models.OuterRef("rule"))
    apps.get_model("players", "Penalty").objects.update(
        offence=models.Subquery(rule.values("label")),
        rule_text=models.Subquery(rule.values("text")),
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.AddField(
            "penalty",
            "offence",
            models.CharField(default="", max_length=40),
            preserve_default=False,
        ),
        migrations.AddField("penalty", "rule_text", models.CharField(blank=True, max_length=300)),
        migrations.RunPython(copy_the_words, migrations.RunPython.noop),
    ]
