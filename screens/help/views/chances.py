"""The odds of an all-in, which the screens fetch after they have been drawn."""

from django.http import HttpRequest, JsonResponse

from common import languages, rate_limits
from poker import figures
from poker.hand.cards import parse_cards
from poker.hand.variants import VARIANTS
from poker.refusal import Refusal
from screens.help import odds_words
from tables.hands import odds
from tournaments.models import LOCALE_CHOICES

_LANGUAGES = {language.locale: key for key, language in languages.LANGUAGES.items()}


def chances(request: HttpRequest) -> JsonResponse:
    """Give the shares. A screen names its language, and also gets the text and cards to show."""
    if rate_limits.ODDS.is_full(address := rate_limits.address(request)):
        return JsonResponse(
            {"error": "Too many odds have been asked for. Wait a minute."}, status=429
        )
    rate_limits.ODDS.add(address, hash(request.GET.urlencode()))
    asked = request.GET
    try:
        holes = [parse_cards(text) for text in asked.getlist("hand")]
        board = parse_cards(asked.get("board", ""))
        found, outs = odds.work_out(holes, board, VARIANTS.get(asked.get("variant", "")))
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=422)
    answer = found._asdict()
    if language := _LANGUAGES.get(asked.get("language", "")):
        locale = asked.get("figures", "")
        style = figures.Style(locale) if locale in LOCALE_CHOICES else figures.ENGLISH
        with languages.speaking(language), figures.written_as(style):
            answer |= odds_words.shown(found, outs)
    return JsonResponse(answer)
