from django.db import migrations


# Apart from the copying, since PostgreSQL cannot alter a table with deferred checks pending.
class Migration(migrations.Migration):
    dependencies = [("tables", "0002_notes")]

    operations = [migrations.RemoveField("call", "ruling")]
