import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tournaments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("arguments", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("total", models.PositiveIntegerField(default=0)),
                ("report", models.JSONField(default=dict)),
                ("failure", models.CharField(blank=True, max_length=300)),
                ("touched_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("name", models.CharField(max_length=80)),
                (
                    "formula",
                    models.CharField(
                        choices=[
                            ("linear", "One for each player you outlast, and one for you"),
                            ("dr_neau", "Dr. Neau: by field and finish, less for rebuys"),
                            ("pokerstars", "PokerStars: the top 15%, by field and buy-in"),
                            ("table", "A table of my own"),
                        ],
                        default="linear",
                        max_length=16,
                    ),
                ),
                ("table", models.JSONField(default=list)),
                ("knockout", models.PositiveBigIntegerField(default=0)),
                ("attendance", models.PositiveBigIntegerField(default=0)),
                ("best", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Logo",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("webp", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("landing", models.CharField(max_length=100)),
                ("expires_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Template",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("is_whole", models.BooleanField()),
                ("content", models.JSONField()),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("name", "is_whole"), name="one_template_a_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("name", models.CharField(max_length=80)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("setup", "Not started"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                        ],
                        default="setup",
                        max_length=16,
                    ),
                ),
                ("buy_in", models.PositiveBigIntegerField()),
                ("currency", models.CharField(max_length=3)),
                (
                    "locale",
                    models.CharField(
                        choices=[
                            ("en", "1,234.50"),
                            ("de", "1.234,50"),
                            ("fr", "1 234,50"),
                            ("de_CH", "1’234.50"),
                        ],
                        default="en",
                        max_length=16,
                    ),
                ),
                ("time_zone", models.CharField(max_length=64)),
                ("starting_stack", models.PositiveBigIntegerField()),
                ("table_size", models.PositiveSmallIntegerField()),
                (
                    "antes",
                    models.CharField(
                        choices=[
                            ("none", "No antes"),
                            ("every_player", "Every player antes"),
                            ("big_blind", "Big-blind ante"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=[
                            ("no_limit", "No limit"),
                            ("pot_limit", "Pot limit"),
                            ("fixed_limit", "Fixed limit"),
                            ("spread_limit", "Spread limit"),
                        ],
                        default="no_limit",
                        max_length=16,
                    ),
                ),
                ("bet_cap", models.PositiveSmallIntegerField(default=4)),
                (
                    "cap_lifts",
                    models.CharField(
                        choices=[
                            ("never", "Never"),
                            ("hand", "With two left in the hand"),
                            ("tournament", "With two left in the tournament"),
                        ],
                        default="never",
                        max_length=16,
                    ),
                ),
                ("antes_count", models.BooleanField(default=False)),
                ("hide_stacks", models.BooleanField(default=False)),
                ("seconds_to_act", models.PositiveSmallIntegerField(default=30)),
                ("most_tables", models.PositiveSmallIntegerField(null=True)),
                ("final_table_size", models.PositiveSmallIntegerField(null=True)),
                ("penalties_on_wall_time", models.BooleanField(default=False)),
                ("penalty_ladder", models.CharField(blank=True, max_length=200)),
                ("offers", models.JSONField(default=dict)),
                ("fee", models.PositiveBigIntegerField(default=0)),
                ("bounty", models.PositiveBigIntegerField(default=0)),
                ("season_cut", models.PositiveSmallIntegerField(default=0)),
                ("added", models.PositiveBigIntegerField(default=0)),
                ("guarantee", models.PositiveBigIntegerField(default=0)),
                ("note", models.PositiveBigIntegerField(null=True)),
                ("ladder", models.JSONField(default=dict)),
                ("deals", models.JSONField(default=list)),
                ("deal_on_tv", models.JSONField(null=True)),
                ("keeps_cash_box", models.BooleanField(default=False)),
                ("chip_set", models.JSONField(default=list)),
                ("stack_chips", models.JSONField(default=list)),
                ("expected_rebuys", models.PositiveSmallIntegerField(default=0)),
                ("chips_raced", models.BigIntegerField(default=0)),
                ("ticked", models.JSONField(default=list)),
                ("head_count", models.JSONField(null=True)),
                ("club_name", models.CharField(blank=True, max_length=60)),
                (
                    "theme",
                    models.CharField(
                        choices=[
                            ("felt", "Felt"),
                            ("black", "Black"),
                            ("plum", "Plum"),
                            ("light", "Light"),
                        ],
                        default="felt",
                        max_length=16,
                    ),
                ),
                ("muted", models.JSONField(default=list)),
                ("players_may_call", models.BooleanField(default=True)),
                ("called_scene", models.JSONField(null=True)),
                ("announcement", models.JSONField(null=True)),
                ("sound_test", models.PositiveBigIntegerField(default=0)),
                (
                    "helper_secret",
                    models.CharField(
                        default=tournaments.models.new_secret, max_length=64, unique=True
                    ),
                ),
                ("spotlight", models.JSONField(null=True)),
                ("agreed", models.JSONField(null=True)),
                ("hand_for_hand", models.PositiveBigIntegerField(null=True)),
                ("sequence", models.PositiveBigIntegerField(default=0)),
                ("clock_position", models.PositiveSmallIntegerField(default=0)),
                ("clock_remaining_ms", models.PositiveBigIntegerField()),
                ("clock_played_ms", models.PositiveBigIntegerField(default=0)),
                ("clock_since", models.DateTimeField(null=True)),
                ("creation_key", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to="tournaments.league",
                    ),
                ),
                (
                    "logo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tournaments.logo",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Television",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                ("device", models.CharField(max_length=20)),
                ("sound", models.BooleanField()),
                ("tested", models.PositiveBigIntegerField()),
                ("seen_at", models.DateTimeField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="televisions",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("label", models.CharField(max_length=40)),
                ("text", models.CharField(blank=True, max_length=300)),
                ("penalty", models.CharField(max_length=40)),
                ("retired", models.BooleanField(default=False)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rules",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Level",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("minutes", models.PositiveSmallIntegerField()),
                ("small_blind", models.PositiveBigIntegerField()),
                ("big_blind", models.PositiveBigIntegerField()),
                ("ante", models.PositiveBigIntegerField()),
                ("limits", models.JSONField(default=list)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="levels",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Command",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=32)),
                ("details", models.JSONField()),
                ("at", models.DateTimeField()),
                ("role", models.CharField(max_length=16)),
                ("key", models.CharField(max_length=64)),
                ("request", models.CharField(max_length=64)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("table_only", models.BooleanField(default=False)),
                ("routine", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="commands",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("content", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="tournaments.job",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("table_size__range", (2, 10))), name="table_size_is_2_to_10"
            ),
        ),
        migrations.AddConstraint(
            model_name="television",
            constraint=models.UniqueConstraint(
                fields=("tournament", "key"), name="one_television_a_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="rule",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_rule_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="level",
            constraint=models.UniqueConstraint(
                fields=("tournament", "position"), name="one_level_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="level",
            constraint=models.CheckConstraint(
                condition=models.Q(("minutes__gt", 0)), name="level_takes_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="level",
            constraint=models.CheckConstraint(
                condition=models.Q(("small_blind__lte", models.F("big_blind"))),
                name="small_blind_is_not_bigger",
            ),
        ),
        migrations.AddIndex(
            model_name="command",
            index=models.Index(fields=["tournament", "table", "sequence"], name="journal_by_table"),
        ),
        migrations.AddIndex(
            model_name="command",
            index=models.Index(fields=["tournament", "kind", "at"], name="journal_by_kind"),
        ),
        migrations.AddIndex(
            model_name="command",
            index=models.Index(
                condition=models.Q(("routine", False)),
                fields=["tournament", "sequence"],
                name="the_log",
            ),
        ),
        migrations.AddConstraint(
            model_name="command",
            constraint=models.UniqueConstraint(
                fields=("tournament", "sequence"), name="one_command_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="command",
            constraint=models.UniqueConstraint(
                fields=("tournament", "key"), name="one_command_a_key"
            ),
        ),
    ]
