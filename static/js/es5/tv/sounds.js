/* Decide what to sound by comparing one moment with the last, never by timers. A reconnection
   then repeats nothing, and however many levels pass in a sleep, the present one sounds once. */
var sounds = (function () {
  'use strict';
  var MINUTE_MS = 60000;
  var WOBBLE_MS = 3000; /* how far a correction of the time might move the clock back */
  var last = null;
  var rung = {};
  var heard = {};

  function speak(anchor, reading) {
    var speech = window.speechSynthesis;
    if (!speech || chime.isBlocked()) return;
    var level = reading.blinds;
    var words = reading.isBreak ? 'Break time.' : 'Level ' + reading.level + '. The blinds are ' + level.small + ' and ' + level.big + '.';
    if (level.ante && !reading.isBreak) words += (anchor.bigBlindAnte ? ' Big blind ante ' : ' Ante ') + level.ante + '.';
    var utterance = new SpeechSynthesisUtterance(words);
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
    /* A break comes before the level that it is numbered by. */
    var step = anchor.status === 'setup' ? 0 : 2 * reading.level - (reading.isBreak ? 1 : 0);
    var closing = reading.remaining <= MINUTE_MS && (reading.isBreak || Boolean(reading.next));

    function once(key, sound) {
      if (!heard[key]) due.push(sound);
      heard[key] = true;
    }

    if (last && step > last.step && !(rung.step === step && now - rung.at < WOBBLE_MS)) {
      rung = { step: step, at: now };
      due.push(reading.isBreak ? 'break' : 'level');
      if (snapshot.muted.indexOf('speech') < 0) speak(anchor, reading);
    }
    if (reading.remaining > MINUTE_MS + WOBBLE_MS) heard['minute' + step] = false;
    else if (closing && anchor.running) once('minute' + step, 'minute');

    var players = notices.conduct(snapshot, reading);
    players.back.forEach(function (player) {
      once('penalty' + player.id, 'penalty');
    });
    players.away.forEach(function (player) {
      if (player.term.ends === null || player.term.ends > reading.penaltyTime + WOBBLE_MS) heard['penalty' + player.term.id] = false;
    });
    snapshot.moves.forEach(function (move) {
      if (anchor.status === 'running') once('move' + move.id, 'move');
      heard['move' + move.id] = true;
    });
    if (snapshot.announcement) once('announcement' + snapshot.announcement.id, 'announcement');
    if (snapshot.soundTest) once('test' + snapshot.soundTest, 'test');

    /* Two tunes at once are noise; the first matters most. */
    var sound = due.filter(function (name) {
      return snapshot.muted.indexOf(name) < 0;
    })[0];
    if (last && sound) chime.play(sound);
    if (last && due.indexOf('test') >= 0) presence.tested(snapshot.soundTest);
    last = { step: step };
  }

  return { follow: follow };
})();
