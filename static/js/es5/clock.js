/* Read the tournament clock from the server's anchor, as poker/event/clock.py does, and format it. */
var clock = (function () {
  'use strict';
  var way = {};

  function period(anchor, index) {
    var row = anchor.periods[index];
    if (!row) return null;
    var game = (anchor.games && anchor.games[index]) || { name: '', betting: anchor.game };
    return { length: row[0] * 60000, small: row[1], big: row[2], ante: row[3], limits: row[4], isBreak: !row[2], game: game };
  }

  function levelFrom(anchor, index) {
    while (period(anchor, index) && period(anchor, index).isBreak) index += 1;
    return period(anchor, index);
  }

  function untilBreak(anchor, index, remaining) {
    for (var next = index + 1; period(anchor, next); next += 1) {
      if (period(anchor, next).isBreak) return remaining;
      remaining += period(anchor, next).length;
    }
    return null;
  }

  function read(anchor, now) {
    var elapsed = anchor.running ? Math.max(0, now - anchor.at) : 0;
    var index = 0;
    var remaining = anchor.remaining;
    var played = anchor.played;
    var level = anchor.level;
    var running = anchor.running;
    while (running && elapsed >= remaining && period(anchor, index + 1)) {
      elapsed -= remaining;
      if (!period(anchor, index).isBreak) {
        played += remaining;
        level += 1;
      }
      index += 1;
      remaining = period(anchor, index).length;
      // During hand-for-hand play the clock runs only in a break.
      running = !anchor.handForHand || period(anchor, index).isBreak;
    }
    if (!running) elapsed = 0;
    var current = period(anchor, index);
    remaining = Math.max(0, remaining - elapsed);
    return {
      position: anchor.position + index,
      level: level,
      isBreak: current.isBreak,
      paused: anchor.status === 'running' && !running,
      length: current.length,
      remaining: remaining,
      penaltyTime: anchor.penaltiesOnWallTime ? now : played + (current.isBreak ? 0 : elapsed),
      penaltiesPaused: !anchor.penaltiesOnWallTime && !anchor.handForHand && (current.isBreak || !anchor.running),
      blinds: levelFrom(anchor, index),
      next: levelFrom(anchor, index + 1),
      untilBreak: current.isBreak ? null : untilBreak(anchor, index, remaining)
    };
  }

  function pad(number) {
    return (number < 10 ? '0' : '') + number;
  }

  function countdown(milliseconds) {
    var seconds = Math.max(0, Math.ceil(milliseconds / 1000));
    var hours = Math.floor(seconds / 3600);
    return (hours ? hours + ':' : '') + pad(Math.floor(seconds / 60) % 60) + ':' + pad(seconds % 60);
  }

  /* Take the night's separators, and CLDR's pattern for its clock, from a snapshot. */
  function writeAs(figures) {
    way = { group: figures[0], decimal: figures[1], time: figures[2] };
  }

  /* Format a time in the tournament's zone and way of writing, not the device's. */
  function timeOfDay(anchor, moment) {
    var offset = anchor.utcOffsets.filter(function (change) {
      return change[0] <= moment;
    }).pop()[1];
    var local = new Date(moment + offset);
    var hour = local.getUTCHours();
    var fields = { HH: pad(hour), H: hour, h: hour % 12 || 12, mm: pad(local.getUTCMinutes()), a: hour < 12 ? 'am' : 'pm' };
    return way.time.replace(/'([^']*)'|HH|H|h|mm|a/g, function (field, quoted) {
      return quoted || fields[field];
    });
  }

  /* Write a number, such as 12,500 or 2.5. */
  function chips(amount) {
    var parts = String(amount).split('.');
    parts[0] = parts[0].replace(/\B(?=(\d{3})+$)/g, way.group);
    return parts.join(way.decimal);
  }

  function blinds(level) {
    return chips(level.small) + ' / ' + chips(level.big);
  }

  /* Name a level's game, unless the level `before` has the same. Plain hold'em has no name. */
  function newGame(level, before) {
    return before && before.game.name === level.game.name ? '' : level.game.name;
  }

  /* Describe a level's game, limits and ante, such as "limit 100/200 · ante 25". */
  function terms(anchor, level, before) {
    var limits = level.limits.map(chips);
    var game = {
      pot_limit: !level.game.name && gettext('pot limit'),
      fixed_limit: gettext('limit %(limits)s', { limits: limits.join('/') }),
      spread_limit: gettext('spread %(limits)s', { limits: limits.join('-') })
    };
    var amount = { ante: chips(level.ante) };
    var ante = anchor.bigBlindAnte ? gettext('BB ante %(ante)s', amount) : gettext('ante %(ante)s', amount);
    return [newGame(level, before), game[level.game.betting], level.ante && ante].filter(Boolean).join(' · ');
  }

  /* Write only what has changed: an old TV is slow to lay a page out again. */
  function write(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  return {
    read: read, writeAs: writeAs, countdown: countdown, timeOfDay: timeOfDay, chips: chips,
    blinds: blinds, newGame: newGame, terms: terms, write: write
  };
})();
