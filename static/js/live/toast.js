// The toast: a message that says what just happened, and offers to undo it.

export const toast = document.getElementById('toast');
const WITH_A_BUTTON_MS = 12000;
const MIN_MS = 3000;
const PER_LETTER_MS = 100;
let timer = null;

export function clearToastSoon() {
  clearTimeout(timer);
  const needsTime = toast.querySelector('button, .refusal, .trouble');
  const toRead = Math.max(MIN_MS, toast.innerText.length * PER_LETTER_MS);
  timer = setTimeout(() => toast.replaceChildren(), Math.max(toRead, needsTime ? WITH_A_BUTTON_MS : 0));
}

// The page may load with a message from the form that redirected to it.
if (toast.childElementCount) clearToastSoon();

// Show one of the page's own <template> messages, until something replaces it.
export function showMessage(id, place = toast) {
  clearTimeout(timer);
  place.replaceChildren(document.getElementById(id).content.cloneNode(true));
}

// Return where to show an error: in the control's form, else in the open sheet (which covers the toast),
// else in the toast.
export function placeForErrors(control) {
  const own = control?.closest('form')?.querySelector('[data-errors]');
  return own ?? document.querySelector('dialog[open] > [data-errors]') ?? toast;
}
