/* Update the TV's page only where it has changed, and shrink text to fit its box. */
var page = (function () {
  'use strict';
  var laidOut = '';

  function element(id) {
    return document.getElementById(id);
  }

  function all(selector, parent) {
    return [].slice.call((parent || document).querySelectorAll(selector));
  }

  function write(id, text) {
    clock.write(element(id), text);
  }

  function setClass(target, name) {
    if (target.className !== name) target.className = name;
  }

  /* Fill a list with copies of its first child, one for each row of texts. */
  function writeRows(id, rows) {
    var list = element(id);
    while (list.children.length < rows.length) list.appendChild(list.children[0].cloneNode(true));
    [].forEach.call(list.children, function (item, index) {
      var row = rows[index];
      setClass(item, row ? row.style || '' : 'unused');
      all('span', item).forEach(function (cell, column) {
        clock.write(cell, row ? row.cells[column] : '');
      });
    });
  }

  function shrink(box) {
    var tall = box.classList.contains('tall');
    var least = 0.31 * parseFloat(getComputedStyle(document.documentElement).fontSize);
    box.style.fontSize = '';
    box.classList.remove('folded');
    for (var tries = 0; tries < 12; tries += 1) {
      var ratio = tall ? box.clientHeight / (box.scrollHeight - 1) : box.clientWidth / box.scrollWidth;
      if (!(ratio < 1)) return;
      var size = parseFloat(getComputedStyle(box).fontSize) * (tall ? 0.92 : ratio * 0.97);
      box.style.fontSize = Math.max(size, least) + 'px';
      if (size < least) return wrapName(box, least);
    }
  }

  /* Wrap a name that is still too wide, if two lines are enough. Cutting it short could make two
     players' names look the same. */
  function wrapName(box, size) {
    if (!box.classList.contains('who') || box.scrollWidth <= box.clientWidth) return;
    box.classList.add('folded');
    if (box.clientHeight > 2.5 * size) box.classList.remove('folded');
  }

  /* Measuring is slow, so do it only when some text has changed. All digits have the same width. */
  function fit() {
    var boxes = all('.page:not([hidden]) .fit, .picture > :not(#scene) .fit');
    var shape = document.body.className + window.innerWidth + 'x' + window.innerHeight + boxes.map(function (box) {
      return box.textContent.replace(/\d/g, '0');
    });
    if (shape !== laidOut) boxes.forEach(shrink);
    laidOut = shape;
  }

  function refit() {
    laidOut = '';
  }

  if (document.fonts) document.fonts.addEventListener('loadingdone', refit);
  return { element: element, all: all, write: write, setClass: setClass, writeRows: writeRows, fit: fit, refit: refit };
})();
