/* Translate the scripts' sentences. The page carries their translations (parts/page/words.html), and
   an English page carries none. Do not nest one of these calls in another, or in a template
   literal: tests/languages/extraction.py would not find it. */
var words = (function () {
  'use strict';
  var ENGLISH = { sentences: {}, forms: '' };
  var catalogue = catalogueOf(document);

  function catalogueOf(source) {
    var element = source.getElementById('words');
    return element ? JSON.parse(element.textContent) : ENGLISH;
  }

  function fill(sentence, values) {
    if (!values) return sentence;
    return sentence.replace(/%(?:\((\w+)\)s|%)/g, function (whole, name) {
      return name ? values[name] : '%';
    });
  }

  function gettext(english, values) {
    return fill(catalogue.sentences[english] || english, values);
  }

  function pgettext(context, english, values) {
    return fill(catalogue.sentences[context + '\u0004' + english] || english, values);
  }

  function ngettext(one, many, count, values) {
    var forms = catalogue.sentences[one];
    if (!forms) return fill(count === 1 ? one : many, values);
    return fill(forms[catalogue.forms.charAt(count < 100 ? count : 100 + count % 100)], values);
  }

  /* Return what `write` returns when nothing is translated. */
  function inEnglish(write) {
    var own = catalogue;
    catalogue = ENGLISH;
    var text = write();
    catalogue = own;
    return text;
  }

  /* Take the language of another copy of this page: its sentences, and the text of each element
     that is marked data-translated. That attribute may name another, to be copied instead. */
  function copyFrom(source) {
    var theirs = source.querySelectorAll('[data-translated]');
    [].forEach.call(document.querySelectorAll('[data-translated]'), function (element, index) {
      var attribute = element.getAttribute('data-translated');
      if (attribute) element.setAttribute(attribute, theirs[index].getAttribute(attribute));
      else element.innerHTML = theirs[index].innerHTML;
    });
    document.title = source.title;
    document.documentElement.lang = source.documentElement.lang;
    catalogue = catalogueOf(source);
  }

  return { gettext: gettext, pgettext: pgettext, ngettext: ngettext, inEnglish: inEnglish, copyFrom: copyFrom };
})();
var gettext = words.gettext;
var pgettext = words.pgettext;
var ngettext = words.ngettext;
