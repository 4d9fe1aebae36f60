/* Fill the TV's screen at the first press of OK. */
var firstPress = (function () {
  'use strict';
  var HINT_MS = 60000;
  var pressed = false;

  function press(event) {
    var root = document.documentElement;
    var enter = root.requestFullscreen || root.webkitRequestFullscreen;
    pressed = true;
    if (enter && (event.type === 'click' || event.keyCode === 13)) presence.attempt(enter.call(root));
  }

  /* Old TVs have sound without a press, but still need one for full screen. */
  function needsKeyPress() {
    return chime.isBlocked() || (!pressed && performance.now() < HINT_MS);
  }

  document.addEventListener('click', press);
  document.addEventListener('keydown', press);
  return { needsKeyPress: needsKeyPress };
})();
