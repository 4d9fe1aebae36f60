/* Work out which of the clock's sounds is due by comparing its reading with the last one, not with
   timers. A reconnection then repeats nothing, and after a sleep only the current level is announced. */
var clockSounds = (function () {
  'use strict';
  var MINUTE_MS = 60000;
  var JITTER_MS = 3000; /* A correction of the time can move the clock back this far. */
  var lastStep = null;
  var lastLevelSound = {};
  var warned = {};

  /* The figures have no separators, which a voice could read as a decimal point. */
  function describe(anchor, reading) {
    if (reading.isBreak) return pgettext('spoken', 'Break time.');
    var level = reading.blinds;
    /* Translators: a German voice reads a number before a full stop as an ordinal. */
    var sentences = [pgettext('spoken', 'Level %(level)s.', reading)];
    if (level.game.name) sentences.push(level.game.name + '.');
    sentences.push(pgettext('spoken', 'The blinds are %(small)s and %(big)s.', level));
    if (level.ante && anchor.bigBlindAnte) sentences.push(pgettext('spoken', 'Big blind ante %(ante)s.', level));
    else if (level.ante) sentences.push(pgettext('spoken', 'Ante %(ante)s.', level));
    return sentences.join(' ');
  }

  /* Return the best voice for a tag such as "pt-br". Some need the internet, and a home game may have none. */
  function voiceFor(tag, voices) {
    function tagOf(voice) {
      return voice.lang.toLowerCase().replace('_', '-');
    }
    function merit(voice) {
      return (voice.localService ? 2 : 0) + (tagOf(voice) === tag ? 1 : 0);
    }
    return voices.reduce(function (best, voice) {
      var fits = tagOf(voice).split('-')[0] === tag.split('-')[0];
      return fits && (!best || merit(voice) > merit(best)) ? voice : best;
    }, null);
  }

  /* An English voice would garble another language, so a device that has only that speaks English. */
  function utteranceFor(anchor, reading, voices) {
    var tag = document.documentElement.lang;
    var text = describe(anchor, reading);
    if (!voiceFor(tag, voices) && voiceFor('en', voices)) {
      tag = 'en';
      text = words.inEnglish(describe.bind(null, anchor, reading));
    }
    var utterance = new SpeechSynthesisUtterance(text);
    var voice = voiceFor(tag, voices);
    utterance.lang = tag;
    if (voice && voice.localService) utterance.voice = voice;
    return utterance;
  }

  function speak(anchor, reading) {
    var speech = window.speechSynthesis;
    if (!speech || chime.isBlocked() || chime.isSilenced()) return;
    var utterance = utteranceFor(anchor, reading, speech.getVoices());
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
