//! Facts of usage that this project adds to OpenCC's dictionaries. All are model-written.

/// Everyday words, in their right Traditional forms, that the dictionaries lack or that lose a
/// character to a rare phrase: 此系 (此係) would take the 系 of 此系统.
pub const CORRECTIONS: &str = "
    此系統 此系列 相關系統 對表格 對表單 對表中 看表格 看表單 看表達 示表 調表 動表 名表格
    行複製 來複製 不複製 起複製 行複雜 更複雜 不複雜 複製到 新製作 法製作 錄製
    是只 這只是 這只會 這只能 這只對 這只有 這只適 這只需 大只能 大只有 小只能 小只有 小只會 項只
    捲軸 捲動 捲起 捨入 合併 併集 衝突 相衝 匯入 匯出 驚嘆 一個中 嘗試 秘訣 頁籤 標籤會 自製 遊牧
    天後會 天後再 天後就 天後才 天後將 天後的 元後 週次 該週 某週 注定 遺跡 煉金
    才能 才會 才行 才可 游標 佔用 所佔 佔位 佔滿 獨佔 別強 恒指 恒生指數 恒生大學";

/// What Taiwan writes, where the dictionaries keep a neutral form.
pub const TAIWAN: [(&str, &str); 9] = [
    ("祕", "秘"),
    ("瞭解", "了解"),
    ("計劃", "計畫"),
    ("平臺", "平台"),
    ("後臺", "後台"),
    ("控制臺", "控制台"),
    ("主控臺", "主控台"),
    ("回歸分析", "迴歸分析"),
    ("線性回歸", "線性迴歸"),
];

/// Hong Kong's standard forms, where the dictionaries have Taiwan's.
pub const HONG_KONG: [(&str, &str); 3] = [("裡", "裏"), ("裏", "裏"), ("着", "着")];

/// The mainland's word, where the dictionaries keep Taiwan's.
pub const MAINLAND: [(&str, &str); 1] = [("演算法", "算法")];

/// The pronoun for animals. OpenCC keeps it in Simplified text, since 它 could not be turned back.
pub const KEPT_IN_SIMPLIFIED: &str = "牠";

/// Words of two characters that only the mainland uses. The other short words of the vocabulary
/// are at home in Taiwan too, in another sense (文件, 程序), so they show nothing about a text.
pub const TELLTALES: &str = "
    軟件 硬件 固件 網絡 鼠標 光標 硬盤 光盤 磁盤 軟盤 光驅 內存 閃存 緩存 芯片 主板 屏幕 視頻 音頻 默認 缺省
    信息 短信 博客 寬帶 帶寬 網關 端口 串口 打印 激光 字節 字符 線程 數組 源碼 編程 調試 兼容 鏈接 圖標
    U盤 B超 甲肝 乙肝 丙肝";
