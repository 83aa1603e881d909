/** Common words of office mail. The other languages' lists leave out whatever is also English or a usual name. */
const COMMON_WORDS = {
  English:
    'the and to of you your is are be we it this that for with on have has can could would please pls thanks thank not at by from if our my need needs send let know what when they there about before attached see call meeting review sign today tomorrow get any up out i will was',
  German:
    'der das und ist nicht ich sie wir bitte mit für auf ein eine einen dem den zu zum zur bis von mir uns ihnen ihre können kannst könnten haben habe wird werden sind auch noch danke vielen hallo guten grüße wie wenn oder bei nach du es dir morgen heute die im',
  French:
    'le la les des une un et est vous nous je pas que qui dans avec sur merci bonjour votre vos notre pouvez peux pourriez du au aux ce cette avant sont être avez ai il de moi demain veuillez tu en plaît pour',
  Spanish:
    'el la los las una un que por para con del es está gracias hola puedes puede podrías favor necesito antes su tu nos se lo de en al como pero muy mañana buenos días reunión este esta y',
  Portuguese:
    'os uma um que não para com por da dos das em na ao é está você obrigado obrigada olá bom dia pode podes poderia até favor preciso seu sua de se mas muito amanhã reunião este esta tudo bem e o',
  Italian:
    'il lo la gli le una un che di del della con è sono grazie ciao buongiorno puoi può potresti favore entro mi ti ci si nel alla al da questo questa domani anche ho e',
  Dutch:
    'het een en de van ik je jij wij niet dat voor met op zijn kun kunt kan graag bedankt dank alvast hoi beste naar aan ook nog mij te om deze dit heb hebben morgen uiterlijk sturen',
  Scandinavian:
    'och og att är er jag jeg du vi inte ikke det en ett på för til med av som kan har tack tak takk hej hei skicka sende mig meg innan inden',
  Polish: 'nie się na jest że czy proszę dziękuję dzień dobry cześć dla od ale jak mi oraz przez będzie w z',
  Czech: 'je se na že prosím děkuji dobrý ahoj jsem jste můžete mi ale jak nebo bude v',
  Finnish: 'ja ei että kiitos hei voitko voisitko minulle olen ovat tämä mutta kanssa mennessä myös',
  Turkish: 'bir ve bu için ile lütfen teşekkürler merhaba kadar bana değil olarak misiniz çok',
  Indonesian: 'yang untuk dengan ini itu tidak saya anda kami mohon tolong terima kasih sebelum dari ke di',
};
const LANGUAGES = Object.values(COMMON_WORDS).map((words) => new Set(words.split(' ')));
const [ENGLISH = new Set<string>(), ...OTHERS] = LANGUAGES;

const NAME_PARTICLES = /(?<= \p{Lu}\p{L}{1,20}) (?:de la|de los|van de[nr]?|von der|del?|d[aiu]|van|von) (?=\p{Lu})/gu;
const LEAST_SHARE = 0.2;
const lettersIn = (text: string, pattern: RegExp): number => text.length - text.replace(pattern, '').length;

interface Evidence {
  english: number;
  /** The words of sentences that look like another language. */
  foreign: number;
}

function weigh(sentence: string): Evidence {
  const text = sentence.replace(/(?<!\S)\S*(?:@|:\/\/|www\.)\S*/g, '').replace(NAME_PARTICLES, ' ');
  // Capitals inside a sentence are names: "Banco de la Nación", "Los Angeles".
  const all = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  const isShouted = text === text.toUpperCase();
  const words = all
    .filter((word, at) => at === 0 || isShouted || word === 'I' || !/^\p{Lu}/u.test(word))
    .map((word) => word.toLowerCase());
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const otherScript = lettersIn(text, /[^\P{L}\p{Script=Latin}]+/gu);
  if (english < 2 && otherScript > lettersIn(text, /\p{Script=Latin}+/gu))
    return { english: 0, foreign: Math.max(all.length, otherScript / 2) };
  const distinct = [...new Set(words)];
  const known = Math.max(...OTHERS.map((common) => distinct.filter((word) => common.has(word)).length));
  const accented = distinct.filter((word) => /[^a-z]/.test(word) && word.length > 1).length;
  const signs = known + accented / 2;
  const isMostlyNames =
    distinct.every((word, at) => at === 0 || word.length < 4) && all.length - words.length > 1 && known < 3;
  const isForeign = signs >= 2 && signs > english * 1.5 && signs >= distinct.length * LEAST_SHARE && !isMostlyNames;
  if (isForeign) return { english: 0, foreign: all.length };
  return { english: english > known ? all.length : 0, foreign: 0 };
}

/** How much of the text is in another language. It takes evidence: short or terse English is `none`. */
export function foreignShare(sentences: readonly string[]): 'none' | 'some' | 'most' {
  const weights = sentences.map(weigh);
  const english = weights.reduce((sum, one) => sum + one.english, 0);
  const foreign = weights.reduce((sum, one) => sum + one.foreign, 0);
  const allWords = sentences.join(' ').split(' ').length;
  if (foreign > english * 2 && foreign >= allWords * LEAST_SHARE) return 'most';
  return foreign >= 8 && foreign * 10 > english ? 'some' : 'none';
}
