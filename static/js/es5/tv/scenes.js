/* Choose the scene, fetch it if the server draws it, and turn its pages. */
var scenes = (function () {
  'use strict';
  var PAGE_MS = 12000;
  var BUBBLE_MS = 15000;
  var RETRY_MS = 3000;
  var OUR_OWN = ['clock', 'all_in', 'announcement'];
  var USUAL = { setup: 'opening', running: 'clock', finished: 'results' };
  var holder = page.element('scene');
  var bubble = null;
  var spent = null;
  var asked = { key: '' };
  var loaded = { name: '' };

  function choose(snapshot, reading, now) {
    var usual = USUAL[snapshot.clock.status];
    var cue = snapshot.cues.concat(bubble || []).filter(function (each) {
      return !each.until || each.until > now;
    }).sort(function (a, b) {
      return b.since - a.since;
    })[0];
    if (snapshot.allIn && snapshot.allIn.until > now) return 'all_in';
    if (cue && cue.scene === 'break' && reading.isBreak) spent = cue.since; /* The clock shows this break. */
    return !cue || cue.scene === 'auto' || cue.since === spent ? usual : cue.scene;
  }

  function load(name, key, anchor) {
    var request = new XMLHttpRequest();
    var mine = asked = { key: key };
    request.open('GET', document.body.getAttribute('data-tournament') + 'scene/' + name);
    request.timeout = 5000;
    request.onloadend = function () {
      if (request.status !== 200) mine.retryAt = serverTime.now() + RETRY_MS;
      if (request.status !== 200 || asked !== mine) return;
      if (loaded.name !== name) loaded = { name: name, since: serverTime.now() };
      holder.innerHTML = request.responseText;
      page.all('[data-time-of-day]', holder).forEach(function (time) {
        time.textContent = clock.timeOfDay(anchor, Number(time.getAttribute('data-time-of-day')));
      });
      page.refit();
      document.dispatchEvent(new Event('sceneloaded'));
    };
    request.send();
  }

  function turn(now) {
    var current = Math.floor(Math.max(0, now - loaded.since) / PAGE_MS) % holder.children.length;
    [].forEach.call(holder.children, function (each, index) {
      if (each.hidden === (index !== current)) return;
      each.hidden = index !== current;
      page.refit();
    });
  }

  /* Gives the scene that is showing. Until one has come, the screen keeps what it has. */
  function paint(snapshot, reading, now) {
    var name = choose(snapshot, reading, now);
    var key = [name, snapshot.sequence, reading.position].join();
    var drawnHere = OUR_OWN.indexOf(name) >= 0;
    if (!drawnHere && (asked.key !== key || asked.retryAt < now)) load(name, key, snapshot.clock);
    if (drawnHere) asked = { key: '' };
    if (loaded.name && (drawnHere || (asked.retryAt && loaded.name !== name))) {
      loaded = { name: '' };
      holder.textContent = '';
    }
    if (loaded.name) turn(now);
    return drawnHere ? name : loaded.name || 'clock';
  }

  function paintCards(parent, cards) {
    page.all('.card', parent).forEach(function (slot, index) {
      slot.className = 'card' + (cards[index] ? ' suit-' + cards[index][1] : '');
      clock.write(slot, cards[index] ? cards[index][0] : '');
    });
  }

  function paintAllIn(allIn) {
    page.write('all-in-title', 'All in at table ' + allIn.table);
    page.write('reason', allIn.reason);
    paintCards(page.element('board'), allIn.board);
    page.writeRows('contenders', allIn.names.map(function (name) {
      return { cells: [name] };
    }));
    allIn.holes.forEach(function (hole, index) {
      paintCards(page.element('contenders').children[index], hole);
    });
    page.element('all-in').setAttribute('data-odds', allIn.odds);
    showOdds();
  }

  function receive(snapshot, before) {
    if (!snapshot.bubble) bubble = null;
    else if (before && !before.bubble) bubble = { scene: 'bubble', since: snapshot.clock.at, until: snapshot.clock.at + BUBBLE_MS };
    if (snapshot.allIn) paintAllIn(snapshot.allIn);
    if (snapshot.announcement) page.write('announcement-text', snapshot.announcement.text);
  }

  return { paint: paint, receive: receive };
})();
