/* Fill in the chances of an all-in. A [data-odds] element has the address to ask, and holds one
   [data-share] for each hand and a [data-basis] for how they were worked out. */
function showOdds() {
  'use strict';

  function percent(share, exact) {
    var whole = Math.round(share * 100);
    var certain = exact && (share === 0 || share === 1);
    if (!certain && whole === 0) return '<1%';
    if (!certain && whole === 100) return '>99%';
    return (exact ? '' : '~') + whole + '%';
  }

  function fill(box, odds) {
    [].forEach.call(box.querySelectorAll('[data-share]'), function (cell, index) {
      cell.textContent = odds && index < odds.shares.length ? percent(odds.shares[index], odds.exact) : '';
    });
    box.querySelector('[data-basis]').textContent = !odds ? '' : odds.exact ? 'Exact odds' : 'Approximate odds, from a sample';
  }

  [].forEach.call(document.querySelectorAll('[data-odds]'), function (box) {
    var address = box.getAttribute('data-odds');
    if (!address || box.requested === address) return;
    var request = new XMLHttpRequest();
    box.requested = address;
    fill(box, null);
    request.open('GET', address);
    request.timeout = 5000;
    request.onloadend = function () {
      if (box.requested !== address) return;
      if (request.status === 200) return fill(box, JSON.parse(request.responseText));
      setTimeout(function () {
        if (box.requested === address) box.requested = null;
        showOdds();
      }, 3000);
    };
    request.send();
  });
}

document.addEventListener('redrawn', showOdds);
showOdds();
