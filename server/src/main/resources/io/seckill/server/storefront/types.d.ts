// What the scripts' JSDoc refers to. Of the API's records, these are the fields that the pages use.

/** Reads what a page needs, and gives what then shows it. */
type Page = () => Promise<() => unknown>;

/** A text in English and in Chinese. */
type Wording = readonly [english: string, chinese: string];

type Child = Node | string | false | null | undefined | 0 | readonly Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;
type TagOf<Selector> = Selector extends `${infer Tag}.${string}` ? Tag : Selector;
type ElementOf<Selector> =
  TagOf<Selector> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<Selector>] : HTMLElement;

interface SendOptions {
  body?: object;
  headers?: Record<string, string>;
  /** Whether it may be sent again after no answer. All but a POST may. */
  repeatable?: boolean;
  /** Whether it goes on until it has a real answer. */
  patient?: boolean;
  /** How long the server may hold its answer back. */
  waitSeconds?: number;
}

type ShopPageName = "terms" | "privacy" | "returns" | "contact";

interface Shop {
  name: string;
  logoUrl?: string | null;
  colour?: string | null;
  palette?: { onColour: string; onLight: string; onDark: string } | null;
  pages?: ShopPageName[];
  reminders?: boolean;
}

type Phase = "scheduled" | "lobby" | "open" | "sold_out" | "paused" | "drawing" | "ended";

interface Sale {
  id: string;
  state: Phase;
  name: string;
  description: string;
  pictureUrls: string[];
  currency: string;
  priceMinor: number;
  listPriceMinor: number;
  stock: number;
  remaining: number;
  startsAt: string;
  endsAt: string;
  zone: string;
  maxQuantity: number;
  paymentWindowSeconds: number | null;
  captcha: "none" | "image" | "pow";
  requiresAddress: boolean;
  campaignId: string | null;
  campaignKind: "slots" | "sizes" | null;
  option: string | null;
  size: string;
  colour: string;
  allocation: "first_come" | "draw" | "fair_start";
  lobbyOpensAt: string | null;
  claimSeconds: number | null;
  householdLimit: number | null;
  waitlistEndsAt: string | null;
  seedHash: string | null;
  outsideSource: string | null;
  takesCode: boolean;
  hasGuestList: boolean;
  publicAt: string | null;
}

/** What a click on Buy asks for. */
interface Wish {
  saleId: string;
  quantity: number;
  priceMinor: number;
  waitlist: boolean;
}

interface Allowance {
  quantity: number;
  obstacle: "has_order" | "lapses" | "campaign_limit" | null;
}

interface Order {
  orderId: string;
  saleId: string;
  status: "queued" | "held" | "paid" | "refunded" | "cancelled" | "expired" | "rejected" | "entered" | "waitlisted";
  quantity: number;
  name: string;
  option: string | null;
  amountMinor: number;
  currency: string;
  createdAt?: string | null;
  expiresAt?: string | null;
  reason?: "gate_lost" | "no_stock" | "limit_reached" | "not_storable" | null;
  trackingNumber?: string | null;
  rank?: number | null;
  position?: number | null;
  neverHeld?: boolean;
  claimBy?: string | null;
  missedTurn?: boolean;
  latePlace?: number | null;
  seedHash?: string | null;
}

/** One size of a fair start's public status. */
interface SizeLine {
  saleId: string;
  stage: "lobby" | "drawing" | "serving" | "sold_out" | "closed";
  paused: boolean;
  lobbyOpensAt: string;
  startsAt: string;
  endsAt: string;
  priceMinor: number;
  seedHash: string;
  seed: string | null;
  listHash: string | null;
  key: string | null;
  quantiles: string[];
  served: { quantity: number; rank: number | null; score: string | null; latePlace: number | null }[];
  left: number;
  held: number;
  counts: { lobby: number; latecomers: number; waiting: number; turns: number; claims: number; walkAways: number };
}

type PaymentMethod = "stripe" | "alipay" | "wechat" | "checkout" | "demo";

interface OrderPayment {
  state: "unpaid" | "queued" | "confirming" | "paid" | "coming_back" | "refunded" | "none";
  methods: PaymentMethod[];
  obstacle: "address_required" | "no_delivery" | "household_limit" | null;
  goodsMinor: number;
  deliveryMinor: number;
  taxMinor: number;
  taxIncluded: boolean;
  totalMinor: number;
  provider: PaymentMethod | null;
  payBy: string | null;
  comingBackMinor: number;
  refundedMinor: number;
}

interface DeliveryDetails {
  address?: Record<string, string | null> | null;
  invoice?: Record<string, string | null> | null;
}

interface OrderDelivery {
  details: DeliveryDetails;
  changeable: boolean;
}

interface SavedAddress {
  id: string;
  details: DeliveryDetails;
  preferred: boolean;
}

interface DeliveryZone {
  name: string;
  areas: { country: string; regions: string[]; postalCodes: string[] }[];
  delivers: boolean;
  fees: { currency: string; feeMinor: number; freeAboveMinor: number | null }[];
}

interface Account {
  id: string;
  phone: string | null;
  phoneProven: boolean;
  email: string | null;
  hasPassword: boolean;
  language: "en" | "zh" | null;
}

interface SignInOptions {
  signUp: "open" | "verified" | "closed";
  passwordReset: boolean;
  phoneRegion: string | null;
  ssoSignInUrl: string | null;
  emailCodes: boolean;
  smsCountries: string[];
  oidcName: string | null;
}

/** Set by the proof-of-work widget. */
declare var $altcha: { algorithms: Map<string, () => Worker> };

/** Set by WeChat's own browser, a moment after the page has loaded. */
declare var WeixinJSBridge:
  | { invoke(name: string, parameters: object, done: (result: { err_msg: string }) => void): void }
  | undefined;
