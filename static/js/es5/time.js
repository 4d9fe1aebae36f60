/* The server's time, kept as an offset from this device's monotonic timer. The device's wall
   clock may be minutes off, so it is used only to detect that the device has slept. */
var serverTime = (function () {
  'use strict';
  var TOLERANCE_MS = 400;
  var offset = null;
  var measuring = false;
  var wallGap = Date.now() - performance.now();

  function now() {
    return performance.now() + offset;
  }

  function measure(ifUnreachable) {
    if (measuring) return;
    measuring = true;
    var request = new XMLHttpRequest();
    var sent = performance.now();
    request.open('GET', document.body.getAttribute('data-time-url'));
    request.timeout = 2000;
    request.onloadend = function () {
      var answer = request.status === 200 ? Number(request.responseText) : NaN;
      measuring = false;
      if (answer) offset = answer - (sent + performance.now()) / 2;
      else if (ifUnreachable) ifUnreachable();
    };
    request.send();
  }

  /* Use a message's timestamp. Messages arrive late but never early, so a later time than ours is right. */
  function receive(stamp) {
    var seen = stamp - performance.now();
    if (offset === null || seen > offset) offset = seen;
    else if (offset - seen > TOLERANCE_MS) measure();
  }

  /* On some devices the monotonic timer stops during sleep. */
  setInterval(function () {
    var gap = Date.now() - performance.now();
    var slept = gap - wallGap;
    var before = offset;
    wallGap = gap;
    if (Math.abs(slept) < TOLERANCE_MS) return;
    measure(function () {
      if (slept > 0 && offset === before) offset += slept;
    });
  }, 250);

  return { now: now, receive: receive, measure: measure };
})();
