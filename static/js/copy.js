// A button with data-copy copies the text area that it names. A translated page gives its two answers.
document.addEventListener('click', ({ target }) => {
  const button = target.closest('[data-copy]');
  if (!button) return;
  const text = document.getElementById(button.dataset.copy);
  text.select();
  text.setSelectionRange(0, text.value.length); // An iPhone selects nothing without this.
  // navigator.clipboard does not exist on plain http.
  const isCopied = document.execCommand('copy');
  const { copied = 'Copied', selected = 'Now copy the selected text' } = button.dataset;
  button.textContent = isCopied ? copied : selected;
  if (isCopied) button.focus(); // A live page does not update the field that has the focus.
});
