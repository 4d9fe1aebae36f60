/* Work out which of the clock's sounds is due by comparing its reading with the last one, not with
   timers. A reconnection then repeats nothing, and after a sleep only the current level is announced. */
var clockSounds = (function () {
  'use strict';
  var MINUTE_MS = 60000;
  var JITTER_MS = 3000; /* A correction of the time can move the clock back this far. */
  var lastStep = null;
  var lastLevelSound = {};
  var warned = {};

  function describe(anchor, reading) {
    if (reading.isBreak) return 'Break time.';
    var level = reading.blinds;
    var sentences = ['Level ' + reading.level + '.', 'The blinds are ' + level.small + ' and ' + level.big + '.'];
    if (level.ante) sentences.push(anchor.bigBlindAnte ? 'Big blind ante ' + level.ante + '.' : 'Ante ' + level.ante + '.');
    return sentences.join(' ');
  }

  function speak(anchor, reading) {
    var speech = window.speechSynthesis;
    if (!speech || chime.isBlocked() || chime.isSilenced()) return;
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

  /* Return the names of the sounds that have become due, and read out a new level. */
  function due(anchor, reading, now, muted) {
    var names = [];
    /* A break has the number of the level that follows it. */
    var step = anchor.status === 'setup' ? 0 : 2 * reading.level - (reading.isBreak ? 1 : 0);
    var closing = reading.remaining <= MINUTE_MS && (reading.isBreak || Boolean(reading.next));
    var isARepeat = lastLevelSound.step === step && now - lastLevelSound.at < JITTER_MS;
    if (lastStep !== null && step > lastStep && !isARepeat) {
      lastLevelSound = { step: step, at: now };
      names.push(reading.isBreak ? 'break' : 'level');
      if (muted.indexOf('speech') < 0) speak(anchor, reading);
    }
    if (reading.remaining > MINUTE_MS + JITTER_MS) {
      warned[step] = false;
    } else if (closing && anchor.running && !warned[step]) {
      warned[step] = true;
      names.push('minute');
    }
    lastStep = step;
    return names;
  }

  return { due: due, JITTER_MS: JITTER_MS };
})();
