/* The page's one event stream. EventSource gives up after an error page and never notices a
   network that has gone silent, so this reconnects by itself. */
function openStream(options) {
  'use strict';
  var SILENCE_MS = 25000; /* the server speaks at least every 10 s */
  var RETRY_MS = 1000;
  var GRACE_MS = 3000; /* a hiccup is not worth a notice */
  var RELOAD_AFTER_MS = 5000; /* so that a half-finished upgrade cannot make a tight loop */
  var source = null;
  var watchdog = null;
  var notice = null;

  function close() {
    clearTimeout(watchdog);
    if (source) source.close();
    source = null;
  }

  function reconnectIn(milliseconds) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, milliseconds);
  }

  function heard(stamp) {
    serverTime.heard(stamp);
    clearTimeout(notice);
    notice = null;
    document.documentElement.classList.remove('offline');
    reconnectIn(SILENCE_MS);
  }

  function expectAnswer() {
    notice = notice || setTimeout(function () {
      document.documentElement.classList.add('offline');
    }, GRACE_MS);
  }

  /* After an upgrade this page may not understand what the server sends. After a restore the ids
     in its open sheet and its Undo button may mean something else. */
  function reloadSoon() {
    setTimeout(function () {
      location.reload();
    }, Math.max(0, RELOAD_AFTER_MS - performance.now()));
  }

  function connect() {
    close();
    /* A browser allows six connections to a host, and a phone keeps old tabs for ever. */
    if (options.closeWhenHidden && document.hidden) return;
    expectAnswer();
    reconnectIn(2 * GRACE_MS);
    source = new EventSource(document.body.getAttribute('data-stream'));
    source.onmessage = function (event) {
      var snapshot = JSON.parse(event.data);
      heard(snapshot.now);
      if (snapshot.build === first.build) options.onSnapshot(snapshot);
      if (snapshot.build !== first.build || snapshot.restored !== first.restored) reloadSoon();
    };
    source.onopen = function () {
      document.dispatchEvent(new Event('connected'));
    };
    source.addEventListener('time', function (event) {
      heard(Number(event.data));
    });
    source.addEventListener('withdrawn', function () {
      location.reload();
    });
    source.onerror = function () {
      close();
      expectAnswer();
      reconnectIn(RETRY_MS * (0.5 + 1.5 * Math.random())); /* so that a full room does not knock at once */
    };
  }

  if (options.closeWhenHidden) document.addEventListener('visibilitychange', connect);
  window.addEventListener('online', connect);

  var first = JSON.parse(document.getElementById('snapshot').textContent);
  serverTime.heard(first.now);
  serverTime.measure();
  options.onSnapshot(first);
  connect();
  return { reconnect: connect };
}
