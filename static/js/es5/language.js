/* Follow a change of a live page's language. A page marked data-stays-open takes its words from a
   fresh copy of itself, because a reload would lose full screen and the permission to play sound. */
var language = (function () {
  'use strict';
  var RETRY_MS = 1000;
  var wanted = null;
  var isFetching = false;

  function catchUp() {
    if (isFetching || wanted === document.documentElement.lang) return;
    var request = new XMLHttpRequest();
    isFetching = true;
    request.open('GET', location.href);
    request.responseType = 'document';
    request.timeout = 5000;
    request.onloadend = function () {
      var fresh = request.status === 200 && request.response;
      if (fresh && fresh.documentElement.lang === wanted) {
        isFetching = false;
        words.copyFrom(fresh);
        document.dispatchEvent(new Event('translated'));
        return;
      }
      setTimeout(function () {
        isFetching = false;
        catchUp();
      }, RETRY_MS);
    };
    request.send();
  }

  function follow(tag) {
    wanted = tag;
    if (document.body.hasAttribute('data-stays-open')) catchUp();
    else if (wanted !== document.documentElement.lang) location.reload();
  }

  return { follow: follow };
})();
