/* Choose the scene, fetch it if the server draws it, and turn its pages. */
var scenes = (function () {
  'use strict';
  var PAGE_MS = 12000;
  var BUBBLE_MS = 15000;
  var RETRY_MS = 3000;
  var STANDINGS_MS = 5000; /* Other nights change the standings, and send this TV no snapshot. */
  var DRAWN_IN_BROWSER = ['clock', 'all_in', 'announcement'];
  var DEFAULT_SCENES = { setup: 'opening', running: 'clock', finished: 'results' };
  var container = page.element('scene');
  var bubble = null;
  var finishedCue = null;
  var requested = { key: '' };
  var loaded = { name: '' };

  function choose(snapshot, reading, now) {
    var byDefault = DEFAULT_SCENES[snapshot.clock.status];
    var cue = snapshot.cues.concat(bubble || []).filter(function (each) {
      return !each.until || each.until > now;
    }).sort(function (a, b) {
      return b.since - a.since;
    })[0];
    if (snapshot.allIn && snapshot.allIn.until > now) return 'all_in';
    /* Once the break has begun the clock shows it, so the "Next break" scene is over. */
    if (cue && cue.scene === 'break' && reading.isBreak) finishedCue = cue.since;
    return !cue || cue.scene === 'auto' || cue.since === finishedCue ? byDefault : cue.scene;
  }

  function load(name, key) {
    var request = new XMLHttpRequest();
    var thisRequest = requested = { key: key };
    request.open('GET', document.body.getAttribute('data-scene-url').replace(/NAME$/, name));
    request.timeout = 5000;
    request.onloadend = function () {
      if (request.status !== 200) thisRequest.retryAt = serverTime.now() + RETRY_MS;
      if (request.status !== 200 || requested !== thisRequest) return;
      if (name === 'league') thisRequest.staleAt = serverTime.now() + STANDINGS_MS;
      if (loaded.name !== name) loaded = { name: name, since: serverTime.now() };
      if (name === 'league' && loaded.html === request.responseText) return;
      container.innerHTML = loaded.html = request.responseText;
      page.refit();
      document.dispatchEvent(new Event('sceneloaded'));
    };
    request.send();
  }

  function turnPage(now) {
    var current = Math.floor(Math.max(0, now - loaded.since) / PAGE_MS) % container.children.length;
    [].forEach.call(container.children, function (each, index) {
      if (each.hidden === (index !== current)) return;
      each.hidden = index !== current;
      page.refit();
    });
  }

  /* Return the name of the scene on show. The old scene stays until the new one has loaded. */
  function paint(snapshot, reading, now) {
    var name = choose(snapshot, reading, now);
    var key = [name, snapshot.sequence, reading.position, snapshot.address, snapshot.scoring].join();
    var drawnHere = DRAWN_IN_BROWSER.indexOf(name) >= 0;
    if (!drawnHere && (requested.key !== key || (requested.retryAt || requested.staleAt) < now)) load(name, key);
    if (drawnHere) requested = { key: '' };
    if (loaded.name && (drawnHere || (requested.retryAt && loaded.name !== name))) {
      loaded = { name: '' };
      container.textContent = '';
    }
    if (loaded.name) turnPage(now);
    return drawnHere ? name : loaded.name || 'clock';
  }

  function paintCards(parent, cards) {
    page.all('.card', parent).forEach(function (slot, index) {
      slot.className = 'card' + (cards[index] ? ' suit-' + cards[index].slice(1).join(' ') : '');
      clock.write(slot, cards[index] ? cards[index][0] : '');
    });
  }

  function paintHole(parent, cards) {
    parent.innerHTML = '<i class="card"></i>'.repeat(cards.length);
    paintCards(parent, cards);
  }

  function paintAllIn(allIn) {
    var hands = allIn.holes.length;
    page.setClass(page.element('all-in'), [
      hands > 5 ? 'many' : hands > 3 ? 'several' : '',
      allIn.holes[0].length > 2 ? 'big-hands' : '',
      allIn.board.length === 3 || allIn.board.length === 4 ? 'drawing' : ''
    ].join(' '));
    page.refit();
    var title = gettext('All in at table %(table)s', { table: allIn.table });
    page.write('all-in-title', allIn.game ? title + ' · ' + allIn.game : title);
    page.write('reason', allIn.reason);
    paintCards(page.element('board'), allIn.board);
    page.writeRows('contenders', allIn.names.map(function (name) {
      return { cells: [name] };
    }));
    allIn.holes.forEach(function (hole, index) {
      paintHole(page.all('#contenders .hole')[index], hole);
    });
    page.element('all-in').setAttribute('data-odds', allIn.odds);
    showOdds();
  }

  function receive(snapshot, before) {
    var at = snapshot.clock.at;
    if (!snapshot.bubble) bubble = null;
    else if (before && !before.bubble) bubble = { scene: 'bubble', since: at, until: at + BUBBLE_MS };
    if (snapshot.allIn) paintAllIn(snapshot.allIn);
    if (snapshot.announcement) page.write('announcement-text', snapshot.announcement.text);
  }

  return { paint: paint, receive: receive };
})();
