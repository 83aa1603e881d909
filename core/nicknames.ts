/** Each group is a given name and its familiar forms. */
const GROUPS = `
abigail abby, alexander alex sandy sasha, alexandra alex sandra sasha, andrew andy drew, anthony tony, barbara barb,
benjamin ben, bradley brad, catherine cathy cath kate cat, charles charlie chuck, christina chris tina,
christine chris chrissy, christopher chris kit, cynthia cindy, daniel dan danny, david dave, deborah deb debbie,
donald don, douglas doug, edward ed eddie ted ned, elizabeth liz beth betsy lizzie eliza, frances fran, francis frank,
frederick fred freddie, gabriel gabe, geoffrey geoff, gerald gerry jerry, gregory greg, henry hank harry,
isabel izzy bella, jacob jake, jacqueline jackie, james jim jimmy jamie, jeffrey jeff, jennifer jen jenny,
jessica jess, john johnny jack, jonathan jon jonny, joseph joe joey, joshua josh, judith judy,
katherine kate kathy katie kat, kathleen kathy kate, kathryn kate kathy katie, kenneth ken kenny, kimberly kim,
lawrence larry, leonard len leo, margaret maggie meg peggy, matthew matt, melinda mel mindy, melissa mel missy,
michael mike mick, nathan nate, nathaniel nat nate, nicholas nick, nicole nicki nikki, oliver ollie, pamela pam,
patricia pat patty trish, patrick pat paddy, peter pete, philip phil, phillip phil, rajesh raj, raymond ray,
rebecca becky becca, richard rick rich dick ricky, robert bob rob bobby robbie, ronald ron, samantha sam, samuel sam,
stephanie steph, stephen steve, steven steve, susan sue susie, theodore ted theo, theresa terry tess, thomas tom tommy,
timothy tim, victor vic, victoria vicky vicki tori, vincent vince, walter walt, william bill will billy liam,
zachary zach zack`
  .split(',')
  .map((group) => group.trim().split(/\s+/));

const OTHER_FORMS = new Map<string, string[]>();
for (const group of GROUPS) {
  for (const name of group) OTHER_FORMS.set(name, [...(OTHER_FORMS.get(name) ?? []), ...group]);
}

/** The other things that someone of this given name may be called, in lower case. */
export const nicknamesOf = (given: string): string[] => OTHER_FORMS.get(given)?.filter((name) => name !== given) ?? [];
