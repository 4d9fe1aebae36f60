// The Print and Copy buttons.
document.addEventListener('click', ({ target }) => {
  if (target.closest('[data-print]')) print();
  const button = target.closest('[data-copy]');
  if (!button) return;
  const text = document.getElementById(button.dataset.copy);
  text.select();
  text.setSelectionRange(0, text.value.length); // An iPhone selects nothing without this.
  // navigator.clipboard does not exist on plain http.
  button.textContent = document.execCommand('copy') ? 'Copied' : 'Now copy the selected text';
});
