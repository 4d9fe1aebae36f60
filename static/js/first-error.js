// When a form comes back with errors, focus the first field in error and scroll to it.
const field = document.querySelector('form[method=post] [aria-invalid=true]');
field?.focus();
field?.scrollIntoView({ block: 'center' });
