/* Sounds, made on the spot. A browser allows it only after a first press. */
var chime = (function () {
  'use strict';
  var Context = window.AudioContext || window.webkitAudioContext;
  var audio = Context ? new Context() : null;
  var TUNES = { level: [523.25, 659.25, 783.99, 1046.5], rest: [783.99, 659.25, 523.25], notice: [659.25, 880] };

  function bell(pitch, start) {
    var tone = audio.createOscillator();
    var volume = audio.createGain();
    tone.type = 'triangle';
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.0001, start);
    volume.gain.exponentialRampToValueAtTime(0.4, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 1.6);
    tone.connect(volume);
    volume.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.6);
  }

  function isBlocked() {
    return Boolean(audio) && audio.state === 'suspended';
  }

  function play(name) {
    /* Notes queued while it is blocked would all ring at the first press. */
    if (!audio || isBlocked()) return;
    TUNES[name].forEach(function (pitch, index) {
      bell(pitch, audio.currentTime + index * 0.22);
    });
  }

  function allow() {
    if (isBlocked()) audio.resume();
  }

  return { play: play, allow: allow, isBlocked: isBlocked };
})();
