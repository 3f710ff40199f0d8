package io.seckill.model.shop;

public enum ShopPageName {
    TERMS,
    PRIVACY,
    RETURNS,
    CONTACT
}
