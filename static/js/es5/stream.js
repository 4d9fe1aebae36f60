/* The page's one event stream. EventSource gives up after an error page and never notices a
   network that has gone silent, so this reconnects by itself. */
function openStream(options) {
  'use strict';
  var SILENCE_MS = 25000; /* The server sends something at least every 10 s. */
  var RETRY_MS = 1000;
  var GRACE_MS = 3000; /* A shorter outage shows no notice. */
  var RELOAD_AFTER_MS = 5000; /* This keeps a half-finished upgrade from causing a tight loop. */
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

  function onHeartbeat(stamp) {
    serverTime.receive(stamp);
    clearTimeout(notice);
    notice = null;
    document.documentElement.classList.remove('offline');
    reconnectIn(SILENCE_MS);
  }

  function showOfflineSoon() {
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

  function show(snapshot) {
    clock.writeAs(snapshot.figures);
    options.onSnapshot(snapshot);
  }

  function connect() {
    close();
    /* A hidden tab stays closed: a browser allows six connections to a host, and phones keep old tabs. */
    if (options.closeWhenHidden && document.hidden) return;
    showOfflineSoon();
    reconnectIn(2 * GRACE_MS);
    source = new EventSource(document.body.getAttribute('data-stream'));
    source.onmessage = function (event) {
      var snapshot = JSON.parse(event.data);
      onHeartbeat(snapshot.now);
      if (snapshot.build === first.build) show(snapshot);
      if (snapshot.build !== first.build || snapshot.restored !== first.restored) reloadSoon();
      else language.follow(snapshot.language);
    };
    source.onopen = function () {
      document.dispatchEvent(new Event('connected'));
    };
    source.addEventListener('time', function (event) {
      onHeartbeat(Number(event.data));
    });
    source.addEventListener('withdrawn', function () {
      location.reload();
    });
    source.onerror = function () {
      close();
      showOfflineSoon();
      /* The delay is random, so that a room full of phones does not reconnect all at once. */
      reconnectIn(RETRY_MS * (0.5 + 1.5 * Math.random()));
    };
  }

  if (options.closeWhenHidden) document.addEventListener('visibilitychange', connect);
  window.addEventListener('online', connect);

  var first = JSON.parse(document.getElementById('snapshot').textContent);
  serverTime.receive(first.now);
  serverTime.measure();
  show(first);
  connect();
  return { reconnect: connect };
}
