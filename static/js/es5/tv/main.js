/* Paint the TV from the latest snapshot and the server's time. */
(function () {
  'use strict';
  var snapshot = null;

  function paint() {
    var now = serverTime.now();
    var anchor = snapshot.clock;
    var reading = clock.read(anchor, now);
    var scene = scenes.paint(snapshot, reading, now);
    var shown = notices.paint(snapshot, reading, now, scene);
    var flags = {
      aside: scene !== 'clock',
      paused: reading.paused,
      resting: reading.isBreak,
      'on-break': reading.isBreak && anchor.running,
      'not-started': anchor.status === 'setup',
      finished: anchor.status === 'finished',
      'last-minute': anchor.running && reading.remaining > 0 && reading.remaining <= 60000,
      'long-blinds': clock.blinds(reading.blinds).length > 13,
      'has-notices': shown.count > 0,
      crowded: shown.count > 2 || shown.letters > 70,
      'many-chips': snapshot.chips.length > 6,
      'many-prizes': snapshot.prizes.length > 3,
      'has-words': snapshot.prizes.some(function (prize) { return prize[2]; }),
      'no-rebuys': !snapshot.rebuys && !snapshot.rebuysUntil,
      'no-pool': !snapshot.pool,
      'has-bounty': snapshot.bounty,
      'has-bust': busts.paint(snapshot, now),
      decided: scene === 'all_in' && snapshot.allIn.reason,
      muted: firstPress.needsKeyPress()
    };
    dial.paint(snapshot, reading, now, flags.aside);
    page.setClass(document.body, ['scene-' + scene, 'theme-' + snapshot.theme].concat(Object.keys(flags).filter(function (name) {
      return flags[name];
    })).join(' '));
    page.fit();
    sounds.follow(snapshot, reading, now);
  }

  function show(latest) {
    scenes.receive(latest, snapshot);
    dial.paintFigures(latest);
    snapshot = latest;
    paint();
  }

  openStream({ onSnapshot: show });
  document.addEventListener('translated', function () {
    show(snapshot);
  });
  document.addEventListener('sceneloaded', paint);
  setInterval(paint, 200);
})();
