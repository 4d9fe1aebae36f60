/* The notices along the bottom of the TV. Penalties count down and end without help from the server. */
var notices = (function () {
  'use strict';
  var PER_PAGE = 4;
  var LETTERS_ACROSS = 50; /* The notices on a page share this width for players' or tables' names. */
  var PAGE_MS = 8000;
  var SHOW_BACK_IN_MS = 30000;

  /* Return the players who are away, each with the current penalty, and those who have just come back. */
  function penaltyStatus(snapshot, reading) {
    var result = { away: [], back: snapshot.back.slice() };
    snapshot.penalties.forEach(function (player) {
      var last = player.terms[player.terms.length - 1];
      var term = player.terms.filter(function (each) {
        return each.ends === null || each.ends > reading.penaltyTime;
      })[0];
      if (term) {
        result.away.push({ name: player.name, short: player.short, table: player.table, term: term });
      } else if (reading.penaltyTime < last.ends + SHOW_BACK_IN_MS) {
        result.back.push({ name: player.name, short: player.short, id: last.id });
      }
    });
    return result;
  }

  function list(snapshot, reading, now, scene) {
    var rows = [];
    var players = penaltyStatus(snapshot, reading);
    var announcement = snapshot.announcement;

    function add(style, who, what, value) {
      rows.push({ style: style, cells: [what || '', who, value || ''] });
    }

    function addPlayer(style, player, what, value) {
      rows.push({ style: style, cells: [what, player.name, value], short: player.short });
    }

    players.away.forEach(function (player) {
      var timed = player.term.ends !== null;
      var what = timed && reading.penaltiesPaused ? gettext('penalty on hold') : gettext('penalty · %(table)s', player);
      var left = timed ? clock.countdown(player.term.ends - reading.penaltyTime) : player.term.words;
      addPlayer('penalty', player, what, left);
    });
    players.back.forEach(function (player) {
      addPlayer('back', player, gettext('penalty over'), gettext('back in'));
    });
    if (snapshot.clock.status === 'running' && scene !== 'moves' && scene !== 'final_table') {
      snapshot.moves.forEach(function (move) {
        if (move.until > now) addPlayer('move', move, gettext('to %(table)s', move), gettext('seat %(seat)s', move));
      });
    }
    if (announcement && announcement.until > now && scene !== 'announcement') add('announcement', announcement.text);
    if (scene !== 'clock') return rows;
    if (snapshot.colourUps[reading.position]) add('colour-up', snapshot.colourUps[reading.position]);
    if (snapshot.lastCalls[reading.position]) add('last-call', snapshot.lastCalls[reading.position]);
    if (snapshot.bubble) add('bubble', gettext('The bubble'), gettext('the next one out wins nothing'));
    return rows;
  }

  /* A long notice has a page to itself. */
  function paginate(rows) {
    var pages = [[]];
    rows.forEach(function (row) {
      var last = pages[pages.length - 1];
      var shares = last.length < PER_PAGE && last.concat(row).every(function (each) {
        if (each.style === 'move') return each.cells[0].length * (last.length + 1) <= LETTERS_ACROSS;
        return each.style === 'penalty' || each.cells.join('').length * (last.length + 1) <= 96;
      });
      if (shares || !last.length) last.push(row);
      else pages.push([row]);
    });
    return pages;
  }

  function paint(snapshot, reading, now, scene) {
    var pages = paginate(list(snapshot, reading, now, scene));
    var shown = pages[Math.floor(now / PAGE_MS) % pages.length];
    shown.forEach(function (row) {
      if (row.short && row.cells[1].length * shown.length > LETTERS_ACROSS) row.cells[1] = row.short;
    });
    page.writeRows('notices', shown);
    return { count: shown.length, letters: page.element('notices').textContent.trim().length };
  }

  return { paint: paint, penaltyStatus: penaltyStatus };
})();
