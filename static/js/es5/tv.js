/* Paint the TV from the latest snapshot and the server's time. */
(function () {
  'use strict';
  var NOTICES_A_PAGE = 4;
  var PAGE_MS = 8000;
  var snapshot = null;
  var announced = null;
  var welcomed = {};
  var laidOut = '';

  function element(id) {
    return document.getElementById(id);
  }

  function write(id, text) {
    clock.write(element(id), text);
  }

  /* Fill a list with copies of its first child, one for each row of texts. */
  function writeRows(id, rows) {
    var list = element(id);
    while (list.children.length < rows.length) list.appendChild(list.children[0].cloneNode(true));
    [].forEach.call(list.children, function (item, index) {
      var row = rows[index];
      item.className = row ? row.style || '' : 'unused';
      [].forEach.call(item.querySelectorAll('span'), function (cell, column) {
        clock.write(cell, row ? row.cells[column] : '');
      });
    });
  }

  /* In the tournament's time zone, whatever the TV's own is. */
  function timeOfDay(moment) {
    var shifted = new Date(moment + snapshot.clock.utcOffset);
    return shifted.toLocaleTimeString([], { hour: 'numeric', minute: '2-digit', timeZone: 'UTC' }).toLowerCase();
  }

  function scene(reading) {
    if (snapshot.clock.status !== 'running') return snapshot.clock.status;
    return reading.paused ? 'paused' : reading.isBreak ? 'break' : 'level';
  }

  function showsAllIn(now) {
    return Boolean(snapshot.allIn) && snapshot.allIn.until > now;
  }

  function paintCards(parent, cards) {
    [].forEach.call(parent.querySelectorAll('.card'), function (slot, index) {
      slot.className = 'card' + (cards[index] ? ' suit-' + cards[index][1] : '');
      clock.write(slot, cards[index] ? cards[index][0] : '');
    });
  }

  function paintAllIn(allIn) {
    write('all-in-title', 'All in at table ' + allIn.table);
    write('reason', allIn.reason);
    paintCards(element('board'), allIn.board);
    writeRows('contenders', allIn.names.map(function (name) {
      return { cells: [name] };
    }));
    allIn.holes.forEach(function (hole, index) {
      paintCards(element('contenders').children[index], hole);
    });
    element('all-in').setAttribute('data-odds', allIn.odds);
    showOdds();
  }

  function paintClock(reading, now) {
    var anchor = snapshot.clock;
    var terms = clock.terms(anchor, reading.blinds);
    var level = 'Level ' + reading.level;
    var headings = { setup: 'Not started yet', paused: anchor.handForHand ? 'Hand for hand' : 'Paused', 'break': 'Break', finished: 'Winner' };
    var next = reading.next && clock.terms(anchor, reading.next);
    var outlook = reading.untilBreak === null ? '' : 'Break in ' + clock.countdown(reading.untilBreak);
    if (reading.isBreak) outlook = level + ' next';
    else if (reading.paused) outlook = level + (outlook ? '  ·  ' + outlook : '');
    if (showsAllIn(now)) outlook = (reading.paused ? 'Paused' : level) + '  ·  ' + clock.blinds(reading.blinds) + '  ·  ' + clock.countdown(reading.remaining);
    if (anchor.status !== 'running') outlook = '';

    write('heading', headings[scene(reading)] || level);
    write('outlook', (outlook ? outlook + '  ·  ' : '') + timeOfDay(now));
    write('time', clock.countdown(reading.remaining));
    write('back', reading.paused ? 'On a break' : 'Back at ' + timeOfDay(now + reading.remaining));
    write('coming', level + (terms ? ' · ' + terms : ''));
    write('blinds', clock.blinds(reading.blinds));
    write('terms', terms.charAt(0).toUpperCase() + terms.slice(1));
    write('next', reading.next ? 'Next ' + clock.blinds(reading.next) + (next ? ' · ' + next : '') : 'Last level: the blinds stay here');
    element('progress').style.width = Math.max(0, 100 - 100 * reading.remaining / reading.length).toFixed(1) + '%';
  }

  function paintFigures(reading) {
    write('name', snapshot.name);
    write('live', clock.chips(snapshot.live));
    write('entries', 'of ' + clock.chips(snapshot.entries));
    write('average', clock.chips(snapshot.averageStack));
    write('depth', clock.chips(Math.round(snapshot.averageStack / reading.blinds.big)) + ' BB');
    write('rebuys', clock.chips(snapshot.rebuys));
    write('pool', snapshot.pool);
    write('winner', snapshot.prizes.length ? snapshot.prizes[0].name : '');
    writeRows('prizes', snapshot.prizes.map(function (prize) {
      return { cells: [prize.place, prize.name, prize.amount] };
    }));
  }

  function paintNotices(reading, now) {
    var notices = [];
    snapshot.penalties.forEach(function (penalty) {
      var timed = penalty.ends !== null;
      var left = penalty.ends - reading.penaltyTime;
      var what = timed && reading.penaltiesStand ? 'penalty on hold' : 'penalty · ' + penalty.table;
      if (timed && left <= 0) return;
      notices.push({ style: 'penalty', cells: [what, penalty.name, timed ? clock.countdown(left) : penalty.words] });
    });
    snapshot.back.forEach(function (player) {
      notices.push({ style: 'back', cells: ['penalty over', player.name, 'back in'] });
    });
    snapshot.moves.forEach(function (move) {
      if (move.until <= now) return;
      notices.push({ style: 'move', cells: ['moves to ' + move.table, move.name, 'seat ' + move.seat] });
    });
    var page = Math.floor(now / PAGE_MS) % Math.ceil(notices.length / NOTICES_A_PAGE) || 0;
    var shown = notices.slice(page * NOTICES_A_PAGE, (page + 1) * NOTICES_A_PAGE);
    writeRows('notices', shown);
    return shown.length;
  }

  /* Shrink what would overflow, but only when some text has changed its length. */
  function fit() {
    var lines = [].slice.call(document.querySelectorAll('.fit'));
    var shape = document.body.className + window.innerWidth + lines.map(function (line) {
      return line.textContent.length;
    });
    if (shape === laidOut) return;
    laidOut = shape;
    lines.forEach(function (line) {
      line.style.fontSize = '';
      var ratio = line.clientWidth / line.scrollWidth;
      if (!(ratio < 1)) return;
      var size = parseFloat(getComputedStyle(line).fontSize) * ratio * 0.97;
      line.style.fontSize = size + 'px';
    });
  }

  /* By comparing, so that a reconnection repeats nothing and a sleep is announced once. */
  function announce(reading) {
    var period = snapshot.clock.status === 'setup' ? 'setup' : reading.level + '/' + reading.isBreak;
    if (announced && period !== announced && period !== 'setup') chime.play(reading.isBreak ? 'rest' : 'level');
    announced = period;
  }

  function paint() {
    var now = serverTime.now();
    var reading = clock.read(snapshot.clock, now);
    paintClock(reading, now);
    paintFigures(reading);
    var flags = {
      crowded: paintNotices(reading, now) > 2,
      resting: reading.isBreak,
      'last-minute': snapshot.clock.running && reading.remaining > 0 && reading.remaining <= 60000,
      'long-blinds': clock.blinds(reading.blinds).length > 13,
      'no-rebuys': !snapshot.rebuys,
      'no-pool': !snapshot.pool,
      'all-in': showsAllIn(now),
      many: showsAllIn(now) && snapshot.allIn.names.length > 5,
      decided: showsAllIn(now) && snapshot.allIn.reason,
      muted: chime.isBlocked()
    };
    var classes = ['scene-' + scene(reading)].concat(Object.keys(flags).filter(function (name) {
      return flags[name];
    })).join(' ');
    if (document.body.className !== classes) document.body.className = classes;
    fit();
    announce(reading);
  }

  function firstPress(event) {
    var page = document.documentElement;
    var enter = page.requestFullscreen || page.webkitRequestFullscreen;
    chime.allow();
    if (event.type === 'keydown' && event.keyCode !== 13) return;
    var entering = enter && enter.call(page);
    if (entering) entering.then(null, function () { /* The TV declined, and the page works as it is. */ });
  }

  document.addEventListener('click', firstPress);
  document.addEventListener('keydown', firstPress);
  if (document.fonts) {
    document.fonts.addEventListener('loadingdone', function () {
      laidOut = '';
    });
  }
  openStream({
    onSnapshot: function (latest) {
      latest.back.forEach(function (player) {
        if (snapshot && !welcomed[player.id]) chime.play('notice');
        welcomed[player.id] = true;
      });
      snapshot = latest;
      if (snapshot.allIn) paintAllIn(snapshot.allIn);
      paint();
    }
  });
  setInterval(paint, 200);
})();
