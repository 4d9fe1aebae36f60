"""A device that signed in under an earlier release stays signed in.

session.json holds a cookie that the release issued, with the session and the account that it
stored. Django signs a session with the name of the store's class, so renaming that would sign
every device out.
"""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

ISSUED = sorted(Path(__file__).parent.glob("*/session.json"))


@pytest.mark.parametrize("path", ISSUED, ids=lambda path: path.parent.name)
def test_a_director_stays_signed_in(path, client, db, settings):
    issued = json.loads(path.read_text(encoding="utf-8"))
    settings.SECRET_KEY = issued["secret_key"]
    User.objects.create(username="director", **issued["user"])
    Session.objects.create(
        session_key=issued["cookie"],
        session_data=issued["session_data"],
        expire_date=timezone.now() + timedelta(days=1),
    )
    assert client.get("/directors").status_code == 302
    client.cookies["shuffleup_session"] = issued["cookie"]
    assert client.get("/directors").status_code == 200
