/* Choose the TV's sound: one of the clock's, or one for something in the snapshot that is new. */
var sounds = (function () {
  'use strict';
  var isFirst = true;
  var played = {};

  function follow(snapshot, reading, now) {
    var anchor = snapshot.clock;
    var due = clockSounds.due(anchor, reading, now, snapshot.muted);

    function once(key, sound) {
      if (!played[key]) due.push(sound);
      played[key] = true;
    }

    var players = notices.penaltyStatus(snapshot, reading);
    players.back.forEach(function (player) {
      once('penalty' + player.id, 'penalty');
    });
    players.away.forEach(function (player) {
      var isRunning = player.term.ends === null || player.term.ends > reading.penaltyTime + clockSounds.JITTER_MS;
      if (isRunning) played['penalty' + player.term.id] = false;
    });
    snapshot.moves.forEach(function (move) {
      if (anchor.status === 'running') once('move' + move.id, 'move');
      played['move' + move.id] = true;
    });
    if (snapshot.announcement) once('announcement' + snapshot.announcement.id, 'announcement');
    if (snapshot.soundTest) once('test' + snapshot.soundTest, 'test');

    /* Play only one tune at a time. The first in the list is the most important. */
    var sound = due.filter(function (name) {
      return snapshot.muted.indexOf(name) < 0;
    })[0];
    if (!isFirst && sound) chime.play(sound);
    if (!isFirst && due.indexOf('test') >= 0) presence.tested(snapshot.soundTest);
    isFirst = false;
  }

  return { follow: follow };
})();
