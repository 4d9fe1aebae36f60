import re

from tests.pages import words
from tournaments.models import ApiToken


def test_a_token_is_shown_once_works_and_stops_working_when_revoked(night, director, client):
    def pause_or_resume(kind, token):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": kind + token}
        url = f"/t/{night.code}/commands/{kind}"
        return client.post(url, {}, "application/json", headers=headers).status_code

    assert "There are no tokens." in words(director.get("/settings/tokens"))
    made = [director.post("/settings/tokens", {"make": ""}).text]
    assert director.post("/settings/tokens", {"make": ""}).status_code == 302  # a reload
    newest = re.search(r'name="make" value="(\d+)"', made[0])[1]
    made.append(director.post("/settings/tokens", {"make": newest}).text)
    first, second = (re.search(r"su_[\w-]+", page)[0] for page in made)
    listed = director.get("/settings/tokens")
    assert (words(listed).count("Made for director"), "su_" in listed.text) == (2, False)
    assert pause_or_resume("pause", first) == 200

    for _ in range(2):  # The second tap must not take the other token.
        director.post("/settings/tokens", {"revoke": newest})
    assert ApiToken.objects.count() == 1
    assert [pause_or_resume("resume", token) for token in (first, second)] == [401, 200]
