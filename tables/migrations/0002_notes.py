from typing import Any

from django.db import migrations, models


def make_notes(apps: Any, schema_editor: object) -> None:
    """A call had one note, and did not say who wrote it. Whoever took the call is named."""
    note = apps.get_model("tables", "Note")
    for call in apps.get_model("tables", "Call").objects.exclude(ruling="").order_by("pk"):
        note.objects.create(call=call, text=call.ruling, role=call.taken_by or "director")


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=500)),
                ("role", models.CharField(max_length=16)),
                (
                    "call",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="notes", to="tables.call"
                    ),
                ),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.RunPython(make_notes, migrations.RunPython.noop),
    ]
