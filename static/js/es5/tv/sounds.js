/* Choose a sound by comparing the present state with the last one, not with timers. A reconnection
   then repeats nothing, and after a sleep only the current level is announced. */
var sounds = (function () {
  'use strict';
  var MINUTE_MS = 60000;
  var JITTER_MS = 3000; /* A correction of the time can move the clock back this far. */
  var last = null;
  var lastLevelSound = {};
  var played = {};

  function describe(anchor, reading) {
    if (reading.isBreak) return 'Break time.';
    var level = reading.blinds;
    var sentences = ['Level ' + reading.level + '.', 'The blinds are ' + level.small + ' and ' + level.big + '.'];
    if (level.ante) sentences.push(anchor.bigBlindAnte ? 'Big blind ante ' + level.ante + '.' : 'Ante ' + level.ante + '.');
    return sentences.join(' ');
  }

  function speak(anchor, reading) {
    var speech = window.speechSynthesis;
    if (!speech || chime.isBlocked()) return;
    var utterance = new SpeechSynthesisUtterance(describe(anchor, reading));
    /* Some voices need the internet, and a home game may have none. */
    var local = speech.getVoices().filter(function (voice) {
      return voice.localService && voice.lang.indexOf('en') === 0;
    })[0];
    utterance.lang = 'en';
    if (local) utterance.voice = local;
    setTimeout(function () {
      speech.cancel();
      speech.speak(utterance);
    }, 1200);
  }

  function follow(snapshot, reading, now) {
    var due = [];
    var anchor = snapshot.clock;
    /* A break has the number of the level that follows it. */
    var step = anchor.status === 'setup' ? 0 : 2 * reading.level - (reading.isBreak ? 1 : 0);
    var closing = reading.remaining <= MINUTE_MS && (reading.isBreak || Boolean(reading.next));

    function once(key, sound) {
      if (!played[key]) due.push(sound);
      played[key] = true;
    }

    if (last && step > last.step && !(lastLevelSound.step === step && now - lastLevelSound.at < JITTER_MS)) {
      lastLevelSound = { step: step, at: now };
      due.push(reading.isBreak ? 'break' : 'level');
      if (snapshot.muted.indexOf('speech') < 0) speak(anchor, reading);
    }
    if (reading.remaining > MINUTE_MS + JITTER_MS) played['minute' + step] = false;
    else if (closing && anchor.running) once('minute' + step, 'minute');

    var players = notices.penaltyStatus(snapshot, reading);
    players.back.forEach(function (player) {
      once('penalty' + player.id, 'penalty');
    });
    players.away.forEach(function (player) {
      var isRunning = player.term.ends === null || player.term.ends > reading.penaltyTime + JITTER_MS;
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
    if (last && sound) chime.play(sound);
    if (last && due.indexOf('test') >= 0) presence.tested(snapshot.soundTest);
    last = { step: step };
  }

  return { follow: follow };
})();
