// The dealer's keypad for a bet. It only collects the amount, which the server validates.

const MOST_DIGITS = 12;

function type(form, text) {
  const digits = text.replace(/\D/g, '').replace(/^0+/, '').slice(0, MOST_DIGITS);
  const submit = form.querySelector('[type=submit]');
  form.elements.amount.value = clock.chips(digits);
  form.querySelector('[data-errors]').replaceChildren();
  submit.disabled = !digits;
  submit.textContent = `${submit.dataset.verb} ${clock.chips(digits) || '…'}`;
}

document.addEventListener('click', (event) => {
  const key = event.target.closest('[data-digits]');
  if (key) {
    const typed = key.form.elements.amount.value.replace(/\D/g, '');
    type(key.form, key.dataset.digits ? typed + key.dataset.digits : typed.slice(0, -1));
  }
  const toggle = event.target.closest('[data-keypad]');
  if (toggle) toggle.ariaExpanded = toggle.closest('.panel').classList.toggle('with-keypad');
});

document.addEventListener('input', (event) => {
  if (event.target.matches('.keypad input')) type(event.target.form, event.target.value);
});
