// A form that comes back with an error opens at that error, however far down it is.
const field = document.querySelector('form[method=post] [aria-invalid=true]');
field?.focus();
field?.scrollIntoView({ block: 'center' });
