import { expect, test } from 'vitest';
import { ownWords } from '../../../core/reading.ts';
import { splitBody } from '../../../extractors/zones/index.ts';
import { sampleMail } from '../sample-mail.ts';

const parts = (html, text = null) => splitBody(sampleMail({ html, text }));
const own = (html, text?) => ownWords(parts(html, text));

test.each([
  [
    'Gmail',
    '<div class="gmail_quote"><div class="gmail_attr">On Mon, May 3, 2027 at 9:00 AM Ann &lt;ann@a.example&gt; wrote:<br></div><blockquote class="gmail_quote">Old ask?</blockquote></div>',
  ],
  ['Apple Mail', '<blockquote type="cite"><div>On 3 May 2027, Ann wrote:</div><div>Old ask?</div></blockquote>'],
  [
    'Outlook on the web',
    '<hr><div id="divRplyFwdMsg"><b>From:</b> Ann<br><b>Sent:</b> Monday<br><b>Subject:</b> x</div><div>Old ask?</div>',
  ],
  [
    'Outlook',
    '<p class=MsoNormal><o:p>&nbsp;</o:p></p><div><p class=MsoNormal><b>From:</b> Ann<br><b>Sent:</b> Monday</p></div><p class=MsoNormal>Old ask?</p>',
  ],
  ['Yahoo', '<div class="yahoo_quoted"><div>Old ask?</div></div>'],
])('a quote from %s', (_, quote) => {
  expect(parts(`<div>New ask.</div>${quote}`)).toMatchObject([{ kind: 'own', text: 'New ask.' }, { kind: 'quote' }]);
});

test('indented words and answers between quotes are the author’s', () => {
  const indent = '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">Sign here.</blockquote>';
  expect(own(`<blockquote type=cite>When?</blockquote>Monday.${indent}`)).toBe('Monday.\n\nSign here.');
});

test('lists, tables, entities and line breaks keep their shape', () => {
  const html =
    '<title>x</title>R&amp;D <b>to</b>\n do:<ul><li>one<li><p>two</ul><table><tr><td>Ann<td>3</table><pre>a\nb</pre>';
  expect(own(html)).toBe('R&D to do:\n- one\n\n- two\n\nAnn\t3\n\na\nb');
});

test.each([
  '<div style="DISPLAY: none !important"><b style="display:block">secret</b></div>',
  '<div hidden>secret</div>',
  '<span style="visibility:hidden">secret</span>',
  '<span style="font-size:0">secret</span>',
  '<span style="font:1px Arial"><i style="font-size:100%">secret</i></span>',
  '<span style="opacity:0">secret</span>',
  '<span style="mso-hide:all">secret</span>',
  '<div style="max-height:0;overflow:hidden">secret</div>',
  '<div style="position:absolute;left:-9999px">secret</div>',
  '<font color="white">secret</font>',
  '<span style="color:rgb(254, 254, 254)">secret</span>',
  '<span style="color:transparent">secret</span>',
  '<div style="background:#036"><span style="color:#003366">secret</span></div>',
  '<p class="a Quiet">secret</p><style>/* x */ .b, p.quiet { display: none }</style>',
  '<style><!-- @media screen { #x { color: #fff } } --></style><p id=x>secret</p>',
])('%s counts for nothing, even when the plain alternative has it', (hidden) => {
  expect(parts(`<p>Seen.</p>${hidden}`, 'Seen. secret')).toEqual([{ kind: 'own', text: 'Seen.' }]);
  expect(parts(hidden, 'secret')).toEqual([]);
});

test.each([
  '<table><tr><td bgcolor="navy"><a style="color:#fff">Seen.</a></table>',
  '<div style="font-size:0"><div style="font-size:14px">Seen.</div></div>',
  '<style>@media (max-width:400px) { .wide { display:none } }</style><p class=wide>Seen.</p>',
  '<p style="display:none">secret<p>Seen.',
  '<!-- secret --><script>secret</script>Seen.',
  'S\u200be&shy;e&#8204;n\u{e0041}.',
])('%s is seen', (html) => {
  expect(own(html)).toBe('Seen.');
});

test('the plain text is read when the HTML holds no text', () => {
  expect(own('<html><style>p{}</style><body><img src="cid:1"></body></html>', 'Plain.')).toBe('Plain.');
});

test('deep nesting is read', () => {
  expect(own(`${'<div>'.repeat(50_000)}Deep.`)).toBe('Deep.');
});
