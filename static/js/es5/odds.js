/* Fill in the chances of an all-in. A [data-odds] element has the address to ask. It holds a
   [data-share] and a [data-outs] for each hand, and a [data-basis] for how they were worked out. */
function showOdds() {
  'use strict';
  var UNKNOWN = { basis: '', percents: [], outs: [] };

  function add(parent, tag, className, text) {
    var child = parent.appendChild(document.createElement(tag));
    child.className = className;
    child.textContent = text;
    return child;
  }

  function fill(box, odds) {
    [].forEach.call(box.querySelectorAll('[data-share]'), function (cell, index) {
      cell.textContent = odds.percents[index] || '';
    });
    [].forEach.call(box.querySelectorAll('[data-outs]'), function (cell, index) {
      cell.textContent = '';
      (odds.outs[index] || []).forEach(function (line) {
        var group = add(cell, 'div', 'outs', '');
        add(group, 'small', '', line.label);
        line.cards.forEach(function (card) {
          add(group, 'i', 'out suit-' + card[1], card[0]);
        });
      });
    });
    box.querySelector('[data-basis]').textContent = odds.basis;
  }

  [].forEach.call(document.querySelectorAll('[data-odds]'), function (box) {
    var address = box.getAttribute('data-odds');
    if (!address || box.requested === address) return;
    var request = new XMLHttpRequest();
    box.requested = address;
    fill(box, UNKNOWN);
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
