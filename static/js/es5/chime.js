/* Synthesise the sounds. A browser allows sound only after the first click or key press. */
var chime = (function () {
  'use strict';
  var Context = window.AudioContext || window.webkitAudioContext;
  var audio = Context ? new Context() : null;
  var silenced = false;
  /* Semitones above the C in the middle of the treble staff. Each tune rises and falls differently. */
  var TUNES = {
    level: [0, 4, 7, 12],
    'break': [12, 7, 4, 0, -5],
    minute: [7, 7],
    move: [2, 9, 2],
    penalty: [4, 9],
    announcement: [4, 0, 7],
    test: [0, 7, 12],
    notice: [4, 9]
  };

  function bell(semitones, start) {
    var tone = audio.createOscillator();
    var volume = audio.createGain();
    tone.type = 'triangle';
    tone.frequency.value = 523.25 * Math.pow(2, semitones / 12);
    volume.gain.setValueAtTime(0.0001, start);
    volume.gain.exponentialRampToValueAtTime(0.4, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 1.6);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.6);
  }

  function isOn() {
    return Boolean(audio) && audio.state === 'running';
  }

  function isBlocked() {
    return Boolean(audio) && !isOn();
  }

  function play(name) {
    /* Notes queued while it is blocked would all play at the first press. */
    if (!isOn() || silenced) return;
    TUNES[name].forEach(function (note, index) {
      bell(note, audio.currentTime + index * 0.22);
    });
  }

  function allow() {
    if (isBlocked()) audio.resume();
  }

  function silence(value) {
    silenced = value;
  }

  function isSilenced() {
    return silenced;
  }

  function onChange(listener) {
    if (audio) audio.addEventListener('statechange', listener);
  }

  return {
    play: play,
    allow: allow,
    isOn: isOn,
    isBlocked: isBlocked,
    silence: silence,
    isSilenced: isSilenced,
    onChange: onChange
  };
})();
