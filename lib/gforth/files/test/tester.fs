\ The older tests, of the form  { code -> results } , which are written in hexadecimal.

require ttester.fs
synonym { t{
synonym } }t
hex
