from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_words_of_a_penalty")]

    operations = [migrations.AddField("player", "merged_details", models.JSONField(default=dict))]
