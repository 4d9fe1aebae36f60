/* Turn on sound at the first press, keep a TV or a table's screen awake, and report that it is on. */
var presence = (function () {
  'use strict';
  var REPORT_MS = 75000; /* Reports are rare, so that an idle TV uses under 1 kB a minute. */
  var address = document.body.getAttribute('data-presence-url') + '?key=' + Math.random().toString(36).slice(2, 10);
  var RETRY_MS = 5000;
  var opened = 0;
  var timer = null;
  var lastTest = 0;
  var lock = null;

  function report() {
    var request = new XMLHttpRequest();
    opened = opened || Math.round(serverTime.now());
    request.open('POST', address + '&sound=' + chime.isOn() + '&tested=' + lastTest + '&opened=' + opened);
    request.timeout = 5000;
    request.onloadend = function () {
      if (request.status === 200 && request.responseText.indexOf('/tv/') === 0) location.replace(request.responseText);
      clearTimeout(timer);
      timer = setTimeout(report, request.status ? REPORT_MS : RETRY_MS);
    };
    request.send();
  }

  function tested(command) {
    if (chime.isOn()) lastTest = command;
    report();
  }

  /* Ignore a rejection: a device that refuses video or full screen still shows the page. */
  function attempt(promise) {
    if (promise) promise.then(null, function () {});
  }

  function playVideo() {
    var video = document.getElementById('awake');
    video.muted = true;
    attempt(video.play());
  }

  /* Wake Lock needs https or localhost, and is dropped whenever the page is hidden. */
  function keepAwake() {
    if (document.hidden || (lock && !lock.released)) return;
    if (!navigator.wakeLock) return playVideo();
    navigator.wakeLock.request('screen').then(function (granted) {
      lock = granted;
    }, playVideo);
  }

  function press() {
    chime.allow();
    keepAwake();
  }

  document.addEventListener('click', press);
  document.addEventListener('keydown', press);
  document.addEventListener('visibilitychange', keepAwake);
  document.addEventListener('connected', report);
  window.addEventListener('pagehide', function () {
    if (navigator.sendBeacon) navigator.sendBeacon(address + '&gone=true');
  });
  chime.onChange(report);
  keepAwake();
  return { tested: tested, attempt: attempt };
})();
