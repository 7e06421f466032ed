//! Every encoding: its constant, its name, how it is built, and its labels.

use encoding_rs as web;

use super::multi_byte::MultiByte;
use super::seven_bit::SevenBit;
use super::single_byte::{self, Page};
use super::unicode::Order;
use super::{Encoding, ebcdic};

/// How an encoding turns characters into bytes.
pub(super) enum Form {
    Utf8,
    Utf16(Order),
    Utf32(Order),
    SingleByte(Page),
    MultiByte(MultiByte),
    SevenBit(SevenBit),
    /// WHATWG's stand-in for encodings that browsers refuse: no input is valid.
    Replacement,
}

pub(super) struct Entry {
    pub encoding: Encoding,
    pub name: &'static str,
    pub form: Form,
    /// Separated by spaces.
    pub labels: &'static str,
}

const fn page(page: Page) -> Form {
    Form::SingleByte(page)
}

macro_rules! catalog {
    ($($id:ident, $name:literal, $form:expr, $labels:literal;)*) => {
        /// A place in [`CATALOG`].
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(super) enum Id { $($id),* }

        impl Encoding {
            $(#[doc = concat!("`", $name, "`.")] pub const $id: Self = Self(Id::$id);)*
        }

        pub(super) const COUNT: usize = [$($name),*].len();

        pub(super) static CATALOG: [Entry; COUNT] =
            [$(Entry { encoding: Encoding::$id, name: $name, form: $form, labels: $labels }),*];
    };
}

catalog! {
    UTF_8, "UTF-8", Form::Utf8,
        "utf-8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8 utf u8 cp65001 \
         65001";
    UTF_16LE, "UTF-16LE", Form::Utf16(Order::Little),
        "utf-16le csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16 u16 ucs-2le \
         unicodelittle unicodelittleunmarked cp1200";
    UTF_16BE, "UTF-16BE", Form::Utf16(Order::Big),
        "utf-16be unicodefffe ucs-2be unicodebig unicodebigunmarked cp1201";
    UTF_32LE, "UTF-32LE", Form::Utf32(Order::Little), "utf-32le utf-32 u32 ucs-4le cp12000";
    UTF_32BE, "UTF-32BE", Form::Utf32(Order::Big), "utf-32be ucs-4 ucs-4be cp12001";
    WINDOWS_874, "windows-874", page(Page::Web(&web::WINDOWS_874_INIT)),
        "windows-874 dos-874 cp874 ms874 874 x-windows-874";
    WINDOWS_1250, "windows-1250", page(Page::Web(&web::WINDOWS_1250_INIT)),
        "windows-1250 cp1250 x-cp1250 win1250 1250 ms-ee";
    WINDOWS_1251, "windows-1251", page(Page::Web(&web::WINDOWS_1251_INIT)),
        "windows-1251 cp1251 x-cp1251 win1251 1251 ms-cyrl";
    WINDOWS_1252, "windows-1252", page(Page::Web(&web::WINDOWS_1252_INIT)),
        "windows-1252 cp1252 x-cp1252 win1252 1252 ms-ansi";
    WINDOWS_1253, "windows-1253", page(Page::Web(&web::WINDOWS_1253_INIT)),
        "windows-1253 cp1253 x-cp1253 win1253 1253 ms-greek";
    WINDOWS_1254, "windows-1254", page(Page::Web(&web::WINDOWS_1254_INIT)),
        "windows-1254 cp1254 x-cp1254 win1254 1254 ms-turk";
    WINDOWS_1255, "windows-1255", page(Page::Web(&web::WINDOWS_1255_INIT)),
        "windows-1255 cp1255 x-cp1255 win1255 1255 ms-hebr";
    WINDOWS_1256, "windows-1256", page(Page::Web(&web::WINDOWS_1256_INIT)),
        "windows-1256 cp1256 x-cp1256 win1256 1256 ms-arab";
    WINDOWS_1257, "windows-1257", page(Page::Web(&web::WINDOWS_1257_INIT)),
        "windows-1257 cp1257 x-cp1257 win1257 1257 winbaltrim";
    WINDOWS_1258, "windows-1258", page(Page::Web(&web::WINDOWS_1258_INIT)),
        "windows-1258 cp1258 x-cp1258 win1258 1258";
    ISO_8859_2, "ISO-8859-2", page(Page::Web(&web::ISO_8859_2_INIT)),
        "iso-8859-2 csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 \
         latin2 cp28592";
    ISO_8859_3, "ISO-8859-3", page(Page::Web(&web::ISO_8859_3_INIT)),
        "iso-8859-3 csisolatin3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 \
         latin3 cp28593";
    ISO_8859_4, "ISO-8859-4", page(Page::Web(&web::ISO_8859_4_INIT)),
        "iso-8859-4 csisolatin4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 \
         latin4 cp28594";
    ISO_8859_5, "ISO-8859-5", page(Page::Web(&web::ISO_8859_5_INIT)),
        "iso-8859-5 csisolatincyrillic cyrillic iso-ir-144 iso8859-5 iso88595 iso_8859-5 \
         iso_8859-5:1988 cp28595";
    ISO_8859_6, "ISO-8859-6", page(Page::Web(&web::ISO_8859_6_INIT)),
        "iso-8859-6 arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 \
         iso-8859-6-e iso-8859-6-i iso-ir-127 iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987 \
         cp28596";
    ISO_8859_7, "ISO-8859-7", page(Page::Web(&web::ISO_8859_7_INIT)),
        "iso-8859-7 csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 iso8859-7 iso88597 \
         iso_8859-7 iso_8859-7:1987 sun_eu_greek cp28597";
    ISO_8859_8, "ISO-8859-8", page(Page::Web(&web::ISO_8859_8_INIT)),
        "iso-8859-8 csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 iso8859-8 \
         iso88598 iso_8859-8 iso_8859-8:1988 visual cp28598";
    ISO_8859_8_I, "ISO-8859-8-I", page(Page::Web(&web::ISO_8859_8_I_INIT)),
        "iso-8859-8-i csiso88598i logical cp38598";
    ISO_8859_10, "ISO-8859-10", page(Page::Web(&web::ISO_8859_10_INIT)),
        "iso-8859-10 csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6 iso_8859-10:1992";
    ISO_8859_13, "ISO-8859-13", page(Page::Web(&web::ISO_8859_13_INIT)),
        "iso-8859-13 iso8859-13 iso885913 latin7 l7 iso-ir-179 cp28603";
    ISO_8859_14, "ISO-8859-14", page(Page::Web(&web::ISO_8859_14_INIT)),
        "iso-8859-14 iso8859-14 iso885914 latin8 l8 iso-celtic iso-ir-199 iso_8859-14:1998";
    ISO_8859_15, "ISO-8859-15", page(Page::Web(&web::ISO_8859_15_INIT)),
        "iso-8859-15 csisolatin9 iso8859-15 iso885915 iso_8859-15 l9 latin9 iso-ir-203 \
         iso_8859-15:1998 cp28605";
    ISO_8859_16, "ISO-8859-16", page(Page::Web(&web::ISO_8859_16_INIT)),
        "iso-8859-16 latin10 l10 iso-ir-226 iso_8859-16:2001";
    KOI8_R, "KOI8-R", page(Page::Web(&web::KOI8_R_INIT)), "koi8-r cskoi8r koi koi8 koi8_r cp20866";
    KOI8_U, "KOI8-U", page(Page::Web(&web::KOI8_U_INIT)), "koi8-u koi8-ru cp21866";
    MACINTOSH, "macintosh", page(Page::Web(&web::MACINTOSH_INIT)),
        "macintosh csmacintosh mac x-mac-roman mac-roman cp10000";
    X_MAC_CYRILLIC, "x-mac-cyrillic", page(Page::Web(&web::X_MAC_CYRILLIC_INIT)),
        "x-mac-cyrillic x-mac-ukrainian mac-cyrillic mac-uk mac-ukrainian cp10007";
    GBK, "GBK", Form::MultiByte(MultiByte::Gbk),
        "gbk x-gbk cp936 ms936 windows-936 936 x-mswin-936";
    GB18030, "gb18030", Form::MultiByte(MultiByte::Gb18030),
        "gb18030 gb18030-2000 gb18030-2005 gb18030-2022 cp54936";
    HZ_GB_2312, "HZ-GB-2312", Form::SevenBit(SevenBit::Hz), "hz-gb-2312 hz hz-gb cp52936";
    BIG5, "Big5", Form::MultiByte(MultiByte::Big5),
        "big5 cn-big5 csbig5 x-x-big5 big5-tw big-five x-big5";
    CP950, "cp950", Form::MultiByte(MultiByte::Cp950), "cp950 ms950 windows-950 950 x-windows-950";
    BIG5_HKSCS, "Big5-HKSCS", Form::MultiByte(MultiByte::Hkscs),
        "big5-hkscs hkscs csbig5hkscs cp951";
    SHIFT_JIS, "Shift_JIS", Form::MultiByte(MultiByte::ShiftJis),
        "shift_jis csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis cp932 windows-932 \
         932 cswindows31j sjis-win sjis-open";
    EUC_JP, "EUC-JP", Form::MultiByte(MultiByte::EucJp),
        "euc-jp cseucpkdfmtjapanese x-euc-jp ujis cp51932";
    ISO_2022_JP, "ISO-2022-JP", Form::SevenBit(SevenBit::Iso2022Jp),
        "iso-2022-jp csiso2022jp cp50220";
    EUC_KR, "EUC-KR", Form::MultiByte(MultiByte::EucKr),
        "euc-kr cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 \
         ksc_5601 windows-949 cp949 ms949 mscp949 949 uhc ks_x_1001 cp51949 x-windows-949";
    ISO_2022_KR, "ISO-2022-KR", Form::SevenBit(SevenBit::Iso2022Kr),
        "iso-2022-kr csiso2022kr cp50225";
    IBM437, "IBM437", page(Page::Dos(437)), "ibm437 cp437 437 cspc8codepage437";
    IBM720, "cp720", page(Page::Dos(720)), "cp720 ibm720 720 dos-720";
    IBM737, "cp737", page(Page::Dos(737)), "cp737 ibm737 737";
    IBM775, "IBM775", page(Page::Dos(775)), "ibm775 cp775 775 cspc775baltic";
    IBM850, "IBM850", page(Page::Dos(850)), "ibm850 cp850 850 cspc850multilingual";
    IBM852, "IBM852", page(Page::Dos(852)), "ibm852 cp852 852 cspcp852";
    IBM855, "IBM855", page(Page::Dos(855)), "ibm855 cp855 855 csibm855";
    IBM857, "IBM857", page(Page::Dos(857)), "ibm857 cp857 857 csibm857";
    IBM858, "IBM00858", page(Page::Dos(858)), "ibm00858 ibm858 cp858 858 csibm858 cp00858";
    IBM860, "IBM860", page(Page::Dos(860)), "ibm860 cp860 860 csibm860";
    IBM861, "IBM861", page(Page::Dos(861)), "ibm861 cp861 861 csibm861 cp-is";
    IBM862, "IBM862", page(Page::Dos(862)), "ibm862 cp862 862 cspc862latinhebrew dos-862";
    IBM863, "IBM863", page(Page::Dos(863)), "ibm863 cp863 863 csibm863";
    IBM864, "IBM864", page(Page::Patched(&Page::Dos(864), &[(b'%', '\u{66A}')])),
        "ibm864 cp864 864 csibm864";
    IBM865, "IBM865", page(Page::Dos(865)), "ibm865 cp865 865 csibm865";
    IBM866, "IBM866", page(Page::Web(&web::IBM866_INIT)), "ibm866 866 cp866 csibm866";
    IBM869, "IBM869", page(Page::Dos(869)), "ibm869 cp869 869 csibm869 cp-gr";
    CP1125, "cp1125", page(single_byte::CP1125), "cp1125 ibm1125 1125 cp866u ruscii";
    IBM037, "IBM037", page(Page::Ebcdic),
        "ibm037 cp037 037 ibm37 cp37 csibm037 ebcdic-cp-us ebcdic-cp-ca ebcdic-cp-nl ebcdic-cp-wt";
    IBM273, "IBM273", page(ebcdic::IBM273), "ibm273 cp273 273 csibm273 cp20273";
    IBM500, "IBM500", page(ebcdic::IBM500), "ibm500 cp500 500 csibm500 ebcdic-cp-be ebcdic-cp-ch";
    IBM1047, "IBM1047", page(ebcdic::IBM1047), "ibm1047 cp1047 1047 ibm01047";
    IBM1140, "IBM01140", page(ebcdic::IBM1140), "ibm01140 ibm1140 cp1140 1140 cp01140";
    US_ASCII, "US-ASCII", page(Page::Narrow(&web::WINDOWS_1252_INIT, 0x80..=0xFF)),
        "us-ascii ansi_x3.4-1968 ascii ansi_x3.4-1986 iso646-us iso_646.irv:1991 iso-ir-6 us \
         csascii ibm367 cp367 646 cp20127";
    ISO_8859_1, "ISO-8859-1", page(Page::Narrow(&web::WINDOWS_1252_INIT, 0x80..=0x9F)),
        "iso-8859-1 cp819 csisolatin1 ibm819 iso-ir-100 iso8859-1 iso88591 iso_8859-1 \
         iso_8859-1:1987 l1 latin1 latin 8859 iso8859 cp28591 8859_1";
    ISO_8859_9, "ISO-8859-9", page(Page::Narrow(&web::WINDOWS_1254_INIT, 0x80..=0x9F)),
        "iso-8859-9 csisolatin5 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 \
         latin5 cp28599";
    ISO_8859_11, "ISO-8859-11", page(Page::Narrow(&web::WINDOWS_874_INIT, 0x80..=0x9F)),
        "iso-8859-11 iso8859-11 iso885911 iso_8859-11:2001 thai";
    TIS_620, "TIS-620", page(Page::Narrow(&web::WINDOWS_874_INIT, 0x80..=0xA0)),
        "tis-620 tis620-0 tis620.2529-1 tis620.2533-0 iso-ir-166";
    GB2312, "GB2312", Form::MultiByte(MultiByte::Gb2312),
        "gb2312 chinese csgb2312 csiso58gb231280 gb_2312 gb_2312-80 iso-ir-58 euc-cn cn-gb \
         gb2312-1980 eucgb2312-cn cp20936 x-euc-cn";
    X_USER_DEFINED, "x-user-defined", page(Page::Web(&web::X_USER_DEFINED_INIT)), "x-user-defined";
    REPLACEMENT, "replacement", Form::Replacement, "replacement iso-2022-cn iso-2022-cn-ext";
}
