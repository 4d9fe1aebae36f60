import django.db.models.deletion
import django.db.models.expressions
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("current", models.BooleanField()),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("at", models.DateTimeField()),
                ("season_cut", models.PositiveBigIntegerField()),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("live", "Live"),
                            ("out", "Out"),
                            ("replaced", "Replaced"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="live",
                        max_length=16,
                    ),
                ),
                ("stack", models.PositiveBigIntegerField()),
                ("forfeit", models.PositiveBigIntegerField(null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mailing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mailing",
                        to="players.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("from_account", models.CharField(blank=True, max_length=8)),
                ("to_account", models.CharField(blank=True, max_length=8)),
                ("amount", models.PositiveBigIntegerField()),
                ("settles", models.BooleanField(default=False)),
                ("sequence", models.PositiveBigIntegerField()),
                (
                    "payee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("amount", models.PositiveSmallIntegerField()),
                ("due", models.PositiveIntegerField()),
                ("note", models.CharField(blank=True, max_length=300)),
                ("given_by", models.CharField(max_length=16)),
                ("level", models.PositiveSmallIntegerField()),
                ("at", models.DateTimeField()),
                ("start_ms", models.BigIntegerField(null=True)),
                ("lifted_ms", models.BigIntegerField(null=True)),
                ("missed", models.JSONField(default=dict)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="penalties",
                        to="players.entry",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.rule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PenaltyChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by", models.IntegerField()),
                ("lifted", models.BooleanField()),
                ("reason", models.CharField(max_length=300)),
                ("role", models.CharField(max_length=16)),
                ("at", models.DateTimeField()),
                (
                    "penalty",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="players.penalty",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(db_index=True, max_length=180)),
                ("erased", models.BooleanField(default=False)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("merged_entries", models.JSONField(default=list)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="aliases",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="players.player",
            ),
        ),
        migrations.CreateModel(
            name="Purchase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("buy_in", "buy-in"),
                            ("late_entry", "late entry"),
                            ("rebuy", "rebuy"),
                            ("re_entry", "re-entry"),
                            ("add_on", "add-on"),
                        ],
                        max_length=16,
                    ),
                ),
                ("amount", models.PositiveBigIntegerField()),
                ("fee", models.PositiveBigIntegerField()),
                ("bounty", models.PositiveBigIntegerField()),
                ("chips", models.PositiveBigIntegerField()),
                ("sequence", models.PositiveBigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="purchases",
                        to="players.entry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Elimination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveBigIntegerField()),
                ("stack", models.PositiveBigIntegerField()),
                ("level", models.PositiveSmallIntegerField()),
                ("at", models.DateTimeField()),
                ("round", models.PositiveBigIntegerField(null=True)),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("hand", models.PositiveBigIntegerField(null=True)),
                ("offered", models.BooleanField(default=False)),
                ("corrected", models.JSONField(null=True)),
                ("by", models.ManyToManyField(related_name="knockouts", to="players.entry")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="eliminations",
                        to="players.entry",
                    ),
                ),
                (
                    "rebuy",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lifted",
                        to="players.purchase",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="players.entry",
                    ),
                ),
                (
                    "penalty",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="players.penalty",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="tournaments.rule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveIntegerField()),
                ("prize", models.PositiveBigIntegerField()),
                ("bounties", models.PositiveBigIntegerField()),
                ("spend", models.PositiveBigIntegerField()),
                ("rebuys", models.PositiveIntegerField()),
                ("knockouts", models.PositiveIntegerField()),
                ("points", models.PositiveBigIntegerField(default=0)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="players.edition",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="players.entry",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_edition_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("tournament",),
                name="one_current_edition",
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("payer", None), ("from_account", ""), _connector="XOR"),
                    models.Q(("payee", None), ("to_account", ""), _connector="XOR"),
                ),
                name="one_party_on_each_side",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["tournament", "status"], name="entries_by_status"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "live")),
                fields=("tournament", "player"),
                name="one_live_entry_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="purchase",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "amount__gte",
                        django.db.models.expressions.CombinedExpression(
                            models.F("fee"), "+", models.F("bounty")
                        ),
                    )
                ),
                name="price_covers_its_parts",
            ),
        ),
        migrations.AddConstraint(
            model_name="elimination",
            constraint=models.UniqueConstraint(
                condition=models.Q(("rebuy", None)),
                fields=("entry",),
                name="one_standing_elimination_an_entry",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                fields=("edition", "entry"), name="one_result_an_entry"
            ),
        ),
    ]
