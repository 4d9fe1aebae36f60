/* Announce the snapshot's busts along the top of the TV, one at a time. */
var busts = (function () {
  'use strict';
  var ALONE_MS = 8000;
  var IN_A_QUEUE_MS = 4000;
  var finished = null; /* the ids of the busts that have had their turn */
  var current = null;

  /* A TV that has just been opened skips the busts that the room has already seen. */
  function skipOld(snapshot, now) {
    finished = {};
    snapshot.busts.forEach(function (bust) {
      finished[bust.id] = bust.since + ALONE_MS <= now;
    });
  }

  /* Return the bust to show now, if any. One that has left the snapshot goes at once. */
  function choose(snapshot, now) {
    var waiting = snapshot.busts.filter(function (bust) {
      return !finished[bust.id] && (bust.until > now || isCurrent(bust));
    });
    var shown = waiting.filter(isCurrent)[0];
    if (shown && now - current.since < (waiting.length > 1 ? IN_A_QUEUE_MS : ALONE_MS)) return shown;
    if (shown) {
      finished[shown.id] = true;
      return choose(snapshot, now);
    }
    current = waiting.length ? { id: waiting[0].id, since: now } : null;
    return waiting[0];
  }

  function isCurrent(bust) {
    return current !== null && bust.id === current.id;
  }

  /* Return whether a bust is on show. */
  function paint(snapshot, now) {
    if (!finished) skipOld(snapshot, now);
    var bust = choose(snapshot, now);
    ['headline', 'detail', 'prize'].forEach(function (part) {
      page.write('bust-' + part, bust ? bust[part] : '');
    });
    return Boolean(bust);
  }

  return { paint: paint };
})();
