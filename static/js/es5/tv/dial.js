/* Paint the header, the clock and its figures. */
var dial = (function () {
  'use strict';
  var write = page.write;

  function heading(anchor, reading) {
    if (anchor.status !== 'running') return anchor.status === 'setup' ? gettext('Not started yet') : gettext('Finished');
    if (reading.paused) return anchor.handForHand && !reading.isBreak ? gettext('Hand for hand') : gettext('Paused');
    return reading.isBreak ? gettext('Break') : gettext('Level %(level)s', reading);
  }

  function describeLevelToCome(anchor, reading) {
    if (anchor.handForHand) return gettext('Level %(level)s next, hand for hand', reading);
    return gettext('Level %(level)s next', reading);
  }

  /* Return the header's items. While another scene is showing (`aside`), they include the clock. */
  function headerItems(anchor, reading, now, aside, stack) {
    var level = gettext('Level %(level)s', reading);
    var time = clock.timeOfDay(anchor, now);
    if (anchor.status === 'setup') return [stack && gettext('%(chips)s chips each', { chips: clock.chips(stack) }), time];
    if (anchor.status !== 'running') return [time];
    if (aside) {
      var left = pgettext('countdown', '%(countdown)s left', { countdown: clock.countdown(reading.remaining) });
      return [heading(anchor, reading), reading.blinds.game.name, !reading.isBreak && clock.blinds(reading.blinds), left];
    }
    if (reading.isBreak) return [describeLevelToCome(anchor, reading), time];
    var nextBreak = reading.untilBreak !== null && gettext('Break in %(countdown)s', { countdown: clock.countdown(reading.untilBreak) });
    return [reading.paused && level, nextBreak, time];
  }

  /* There is a starting stack only before the start, and never in a final, where each has their own. */
  function stackShown(snapshot) {
    return snapshot.startingStack || snapshot.averageStack;
  }

  function paint(snapshot, reading, now, aside) {
    var anchor = snapshot.clock;
    var terms = clock.terms(anchor, reading.blinds);
    var next = reading.next && clock.terms(anchor, reading.next, reading.blinds);
    write('heading', heading(anchor, reading));
    var items = [start.paint(snapshot, now)].concat(headerItems(anchor, reading, now, aside, snapshot.startingStack));
    write('outlook', items.filter(Boolean).join('  ·  '));
    write('time', clock.countdown(reading.remaining));
    var backAt = clock.timeOfDay(anchor, now + reading.remaining);
    write('back', reading.paused ? gettext('On a break') : gettext('Back at %(time)s', { time: backAt }));
    write('coming', [gettext('Level %(level)s', reading), terms].filter(Boolean).join(' · '));
    write('blinds', clock.blinds(reading.blinds));
    write('terms', terms.charAt(0).toUpperCase() + terms.slice(1));
    if (reading.next) write('next', [gettext('Next %(blinds)s', { blinds: clock.blinds(reading.next) }), next].filter(Boolean).join(' · '));
    else write('next', gettext('Last level: the blinds stay here'));
    var closed = reading.level - (reading.isBreak ? 1 : 0) > snapshot.rebuysUntil;
    var until = closed ? pgettext('rebuys', 'closed') : gettext('(to level %(level)s)', { level: snapshot.rebuysUntil });
    write('rebuys-until', snapshot.rebuysUntil ? until : '');
    write('depth', clock.chips(Math.round(stackShown(snapshot) / reading.blinds.big)) + ' BB');
    page.element('progress').style.width = Math.max(0, 100 - 100 * reading.remaining / reading.length).toFixed(1) + '%';
    paintChips(snapshot.chips.filter(function (chip) {
      return chip[2] === null || chip[2] > reading.position;
    }));
  }

  function paintChips(chips) {
    page.writeRows('chips', chips.map(function (chip) {
      var millions = chip[0] / 1e6;
      return { cells: [millions >= 1 ? clock.chips(millions) + 'M' : chip[0] >= 1e4 ? clock.chips(chip[0] / 1e3) + 'K' : clock.chips(chip[0])] };
    }));
    page.all('#chips .chip').forEach(function (disc, index) {
      page.setClass(disc, 'chip ' + (chips[index] ? chips[index][1] : ''));
    });
  }

  /* These change only with a snapshot. */
  function paintFigures(snapshot) {
    var logo = page.element('logo');
    if (snapshot.logo && logo.getAttribute('src') !== snapshot.logo) logo.src = snapshot.logo;
    logo.hidden = !snapshot.logo;
    write('name', [snapshot.club, snapshot.name].filter(Boolean).join(' · '));
    write('live', clock.chips(snapshot.live));
    write('entries', gettext('of %(entries)s', { entries: clock.chips(snapshot.entries) }));
    write('stack-caption', snapshot.startingStack ? gettext('Starting stack') : gettext('Average stack'));
    write('average', stackShown(snapshot) ? clock.chips(stackShown(snapshot)) : '–');
    write('rebuys', clock.chips(snapshot.rebuys));
    write('pool', snapshot.pool);
    write('bounty-each', snapshot.bounty);
    write('bounties', snapshot.bounties && gettext('%(amount)s in all', { amount: snapshot.bounties }));
    page.writeRows('prizes', snapshot.prizes.map(function (prize) {
      return { cells: prize.concat('') };
    }));
  }

  return { paint: paint, paintFigures: paintFigures };
})();
